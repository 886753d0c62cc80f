package io.accesslog.udf.agent;

import io.accesslog.core.agent.AgentCache;

/** What {@code ua_part} can be asked for. */
public enum AgentPart {
  BROWSER,
  BROWSER_VERSION,
  OS,
  OS_VERSION,
  DEVICE;

  public static AgentPart named(String name) {
    for (AgentPart part : values()) {
      if (part.name().equalsIgnoreCase(name)) {
        return part;
      }
    }
    throw new IllegalArgumentException(
        "expected browser, browser_version, os, os_version or device, but got '" + name + "'");
  }

  /** This part of each agent as UTF-8, which is empty if it has none. For one thread. */
  public AgentCache<byte[]> newCache() {
    return new AgentCache<>(agent -> of(agent.toString()));
  }

  private byte[] of(String agent) {
    switch (this) {
      case BROWSER:
        return Products.BROWSERS.find(agent).name;
      case BROWSER_VERSION:
        return Products.BROWSERS.find(agent).version;
      case OS:
        return Products.SYSTEMS.find(agent).name;
      case OS_VERSION:
        return Products.SYSTEMS.find(agent).version;
      case DEVICE:
        return Products.DEVICES.find(agent).name;
    }
    throw new AssertionError(this);
  }
}
