package io.accesslog.core.agent;

/** Who sent a request, by its own account. */
public enum AgentKind {
  /** A browser, or an app with a person behind it. */
  BROWSER,
  /** A crawler, an AI fetcher or a link preview. */
  BOT,
  /** A health check or an uptime service. */
  MONITOR,
  /** A search for open services or weaknesses. */
  SCANNER,
  /** A command such as curl, or an HTTP library. */
  TOOL,
  UNKNOWN
}
