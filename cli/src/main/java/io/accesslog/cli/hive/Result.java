package io.accesslog.cli.hive;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement's whole result. NULL is null, BINARY is hexadecimal, and ARRAY, MAP and STRUCT are
 * JSON.
 */
public record Result(List<String> columns, List<List<@Nullable String>> rows) {}
