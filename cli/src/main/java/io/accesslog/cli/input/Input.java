package io.accesslog.cli.input;

import java.util.List;
import java.util.Map;

/**
 * What a command reads, and how.
 *
 * @param properties the table's properties, with its formats
 * @param logs the LOGs, but for those that were skipped as holding no access line
 */
public record Input(Map<String, String> properties, List<LogFile> logs) {}
