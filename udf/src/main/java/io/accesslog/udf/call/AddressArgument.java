package io.accesslog.udf.call;

import io.accesslog.core.ip.IpAddress;

/** An IP address from the current row. Text that is none makes the result NULL. */
public final class AddressArgument extends Argument {
  private final IpAddress address = new IpAddress();
  private final IpAddress copy = new IpAddress();

  AddressArgument(String name) {
    super(name, Type.TEXT);
  }

  /** The address, which the body must not change: a constant is parsed only once. */
  public IpAddress get() {
    return address;
  }

  /** The address in a reused object that the body may change. */
  public IpAddress copy() {
    copy.set(address);
    return copy;
  }

  @Override
  boolean acceptText(byte[] bytes, int start, int end) {
    return address.parse(bytes, start, end);
  }
}
