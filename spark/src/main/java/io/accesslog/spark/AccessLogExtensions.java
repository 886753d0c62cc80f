package io.accesslog.spark;

import java.io.InputStream;
import java.util.Objects;
import java.util.Scanner;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import scala.Tuple3;
import scala.collection.Seq;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** For {@code spark.sql.extensions}: gives every session the functions of sql/functions.sql. */
public final class AccessLogExtensions
    extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  private static final Pattern FUNCTION =
      Pattern.compile("(?m)^CREATE TEMPORARY FUNCTION (\\w+) AS '([\\w.]+)'");

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    InputStream list = AccessLogExtensions.class.getResourceAsStream("functions.sql");
    try (Scanner sql = new Scanner(Objects.requireNonNull(list, "functions.sql"), "UTF-8")) {
      while (sql.findWithinHorizon(FUNCTION, 0) != null) {
        String name = sql.match().group(1);
        String className = sql.match().group(2);
        extensions.injectFunction(
            new Tuple3<>(
                new FunctionIdentifier(name),
                new ExpressionInfo(className, name),
                new CallBuilder(name, className)));
      }
    }
    return BoxedUnit.UNIT;
  }

  /** Spark's own adapter for Hive's functions needs Hive's jars, but no metastore. */
  private static final class CallBuilder extends AbstractFunction1<Seq<Expression>, Expression> {
    private final String name;
    private final String className;

    CallBuilder(String name, String className) {
      this.name = name;
      this.className = className;
    }

    @Override
    public Expression apply(Seq<Expression> arguments) {
      Object function = ScalaBridge.create(hiveAdapter("HiveShim$HiveFunctionWrapper"), className);
      Expression call =
          (Expression) ScalaBridge.create(hiveAdapter("HiveGenericUDF"), name, function, arguments);
      // This makes the function check its arguments now, while the query is analysed.
      Objects.requireNonNull(call.dataType());
      return call;
    }

    private Class<?> hiveAdapter(String simpleName) {
      try {
        return Class.forName("org.apache.spark.sql.hive." + simpleName);
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(
            name + " needs spark-hive on the class path, as Spark's own downloads have it.", e);
      }
    }
  }
}
