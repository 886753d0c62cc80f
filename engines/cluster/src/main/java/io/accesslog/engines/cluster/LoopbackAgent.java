package io.accesslog.engines.cluster;

import static net.bytebuddy.matcher.ElementMatchers.named;

import java.lang.instrument.Instrumentation;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;

/** Keeps Hadoop's RPC servers on loopback. Tez asks for every interface, and has no setting. */
public final class LoopbackAgent {
  private LoopbackAgent() {}

  public static void premain(String arguments, Instrumentation instrumentation) {
    new AgentBuilder.Default()
        .type(named("org.apache.hadoop.ipc.Server"))
        .transform(
            (builder, type, loader, module, domain) ->
                builder.visit(
                    Advice.withCustomMapping()
                        .with(new Advice.AssignReturned.Factory())
                        .to(LoopbackAgent.class)
                        .on(named("bind"))))
        .installOn(instrumentation);
  }

  @Advice.OnMethodEnter
  @Advice.AssignReturned.ToArguments(@Advice.AssignReturned.ToArguments.ToArgument(1))
  static InetSocketAddress onLoopback(@Advice.Argument(1) InetSocketAddress address) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), address.getPort());
  }
}
