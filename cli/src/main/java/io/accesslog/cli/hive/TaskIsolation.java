package io.accesslog.cli.hive;

import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.llap.io.api.LlapProxy;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.tez.hadoop.shim.HadoopShim;
import org.apache.tez.hadoop.shim.HadoopShimProvider;

/**
 * Lets tasks share a JVM. Hive expects a process for each, and keeps a task's operators and its
 * current file in static fields. Left so, parallel tasks would feed each other's operators, and
 * after one read error every later task would silently write nothing. Inside an LLAP daemon Hive
 * keeps all that apart, so this class switches on that much of LLAP.
 */
public final class TaskIsolation extends HadoopShimProvider {
  private static final String TASK_ATTEMPT = "tez_ta:";

  static void install(HiveConf conf) {
    LlapProxy.setDaemon(true);
    conf.setBoolean(HiveConf.ConfVars.LLAP_IO_ENABLED.varname, false);
    conf.setBoolVar(HiveConf.ConfVars.LLAP_OBJECT_CACHE_ENABLED, false);
    conf.setBoolVar(HiveConf.ConfVars.HIVE_ORC_WRITER_LLAP_MEMORY_MANAGER_ENABLED, false);
  }

  /** Found as a service. A shim is the only plug-in that Tez calls on a task's own thread. */
  @Override
  public HadoopShim createHadoopShim(String hadoopVersion, int major, int minor) {
    return new HadoopShim() {
      @Override
      public void setHadoopCallerContext(String caller) {
        if (caller.startsWith(TASK_ATTEMPT)) {

          IOContextMap.setThreadAttemptId(caller);
        }
      }
    };
  }
}
