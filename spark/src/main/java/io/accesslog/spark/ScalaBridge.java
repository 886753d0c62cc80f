package io.accesslog.spark;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.unsafe.Platform;
import scala.Tuple2;
import scala.collection.Iterable;
import scala.collection.Iterator;
import scala.collection.immutable.Nil$;

/** Scala's collections, and calls into Spark whose signatures differ between its releases. */
final class ScalaBridge {
  private ScalaBridge() {}

  static <T> List<T> toList(Iterable<T> elements) {
    List<T> list = new ArrayList<>();
    for (Iterator<T> each = elements.iterator(); each.hasNext(); ) {
      list.add(each.next());
    }
    return list;
  }

  /** Spark's options, whose keys have no letter case. */
  static Map<String, String> toOptions(Iterable<Tuple2<String, String>> entries) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    toList(entries).forEach(entry -> options.put(entry._1(), entry._2()));
    return options;
  }

  /** A {@code Seq} in the sense of either Scala. */
  static Object toSeq(List<?> elements) {
    scala.collection.immutable.List<?> seq = Nil$.MODULE$;
    for (int i = elements.size() - 1; i >= 0; i--) {
      seq = seq.$colon$colon(elements.get(i));
    }
    return seq;
  }

  static Object call(Object target, String name, Object... arguments) {
    try {
      for (Method method : target.getClass().getMethods()) {
        if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
          return method.invoke(target, arguments);
        }
      }
      throw new NoSuchMethodException(name);
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  /** Makes a case class from its first arguments, and its own defaults for the rest. */
  static <T> T create(Class<T> type, Object... leading) {
    Constructor<?> primary = type.getConstructors()[0];
    for (Constructor<?> other : type.getConstructors()) {
      primary = other.getParameterCount() > primary.getParameterCount() ? other : primary;
    }
    Object[] arguments = Arrays.copyOf(leading, primary.getParameterCount());
    try {
      Object companion = Class.forName(type.getName() + "$").getField("MODULE$").get(null);
      for (int i = leading.length; i < arguments.length; i++) {
        arguments[i] = companion.getClass().getMethod("apply$default$" + (i + 1)).invoke(companion);
      }
      return type.cast(primary.newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  /** Throws a checked exception as it is, since Spark tells a missing file by its class. */
  static RuntimeException rethrow(Throwable failure) {
    Platform.throwException(failure);
    throw new AssertionError(failure);
  }

  private static RuntimeException failure(ReflectiveOperationException e) {
    return e instanceof InvocationTargetException && e.getCause() != null
        ? rethrow(e.getCause())
        : new IllegalStateException("accesslog does not know this release of Spark: " + e, e);
  }
}
