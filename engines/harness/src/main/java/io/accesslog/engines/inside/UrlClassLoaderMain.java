package io.accesslog.engines.inside;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Runs a main class as Java 8 would: Hive 3 casts its own class loader to URLClassLoader. */
public final class UrlClassLoaderMain {
  private UrlClassLoaderMain() {}

  public static void main(String[] args) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      urls.add(new File(entry).toURI().toURL());
    }
    ClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    loader
        .loadClass(args[0])
        .getMethod("main", String[].class)
        .invoke(null, (Object) new String[0]);
  }
}
