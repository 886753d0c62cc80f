package io.accesslog.core.format;

import io.accesslog.core.text.Escape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The formats that have a name. {@code fields.txt} describes each vendor's own fields. */
public final class Presets {
  private static final String NGINX_COMBINED =
      "$remote_addr - $remote_user [$time_local] \"$request\" $status $body_bytes_sent"
          + " \"$http_referer\" \"$http_user_agent\"";
  private static final String LOAD_BALANCER =
      "$time_iso8601 $elb $remote_addr:$remote_port $upstream_addr $request_processing_time"
          + " $upstream_response_time $response_processing_time $status $upstream_status"
          + " $request_length $bytes_sent \"$request\" \"$http_user_agent\" $ssl_cipher"
          + " $ssl_protocol";

  private static final Map<String, Supplier<Format.Builder>> ALL = new LinkedHashMap<>();

  static {
    ALL.put("common", () -> PercentFormat.apache(PercentFormat.COMMON));
    ALL.put("combined", () -> PercentFormat.apache(PercentFormat.COMMON + PercentFormat.AGENT));
    ALL.put(
        "vhost_combined",
        () -> PercentFormat.apache("%v:%p %h %l %u %t \"%r\" %>s %O" + PercentFormat.AGENT));
    ALL.put("nginx_main", () -> NginxFormat.string(NGINX_COMBINED + " \"$http_x_forwarded_for\""));
    ALL.put("nginx_quoted", Presets::nginxQuoted);
    ALL.put("ingress_nginx", Presets::ingressNginx);
    ALL.put("alb", Presets::alb);
    ALL.put("elb", () -> vendor("load_balancer", LOAD_BALANCER).onceEndedAfter("request"));
    ALL.put("s3", Presets::s3);
    ALL.put("cloudfront", Presets::cloudFront);
    ALL.put("iis", Presets::iis);
    ALL.put("haproxy", Presets::haproxy);
    ALL.put("envoy", Presets::envoy);
    ALL.put("traefik", Presets::traefik);
  }

  private Presets() {}

  public static List<String> names() {
    return new ArrayList<>(ALL.keySet());
  }

  static Format.Builder find(String name) {
    Supplier<Format.Builder> preset = ALL.get(name);
    if (preset == null) {
      throw SpecException.unknown("preset", name, ALL.keySet());
    }
    return preset.get();
  }

  private static Format.Builder vendor(String section, String format) {
    return NginxFormat.variables(format, new Vocabulary(section));
  }

  private static Format.Builder nginxQuoted() {
    return NginxFormat.string(
        "\"$remote_addr\" \"$remote_user\" \"$time_local\" \"$request\" \"$status\""
            + " \"$body_bytes_sent\" $request_body \"$http_referer\" \"$http_user_agent\""
            + " \"$http_x_forwarded_for\" \"$host\"");
  }

  private static Format.Builder ingressNginx() {
    return vendor(
        "ingress_nginx",
        NGINX_COMBINED
            + " $request_length $request_time [$proxy_upstream_name]"
            + " [$proxy_alternative_upstream_name] $upstream_addr $upstream_response_length"
            + " $upstream_response_time $upstream_status $req_id");
  }

  private static Format.Builder alb() {
    return vendor(
            "load_balancer",
            "$type "
                + LOAD_BALANCER
                + " $target_group_arn \"$trace_id\" \"$domain_name\" \"$chosen_cert_arn\""
                + " $matched_rule_priority $request_creation_time \"$actions_executed\""
                + " \"$redirect_url\" \"$error_reason\" \"$target_port_list\""
                + " \"$target_status_code_list\" \"$classification\" \"$classification_reason\""
                + " $conn_trace_id \"$transformed_host\" \"$transformed_uri\""
                + " \"$request_transform_status\" \"$ip_address\" \"$target_error_code\""
                + " \"$elb_error_code\"")
        .onceEndedAfter("trace_id", "actions_executed", "redirect_url", "error_reason")
        .onceEndedAfter("target_status_code_list", "classification_reason", "conn_trace_id")
        .onceEndedAfter("request_transform_status", "ip_address", "target_error_code");
  }

  private static Format.Builder s3() {
    return vendor(
            "s3",
            "$bucket_owner $bucket [$time_local] $remote_addr $requester $request_id $operation"
                + " $key \"$request\" $status $error_code $body_bytes_sent $object_size"
                + " $request_time $turn_around_time \"$http_referer\" \"$http_user_agent\""
                + " $version_id $host_id $signature_version $ssl_cipher $authentication_type"
                + " $host $ssl_protocol $access_point_arn $acl_required $source_region")
        .escape(Escape.VERBATIM)
        .onceEndedAfter("version_id", "ssl_protocol", "access_point_arn", "acl_required");
  }

  private static Format.Builder cloudFront() {
    return W3cFormat.cloudFront(
            "#Fields: date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem"
                + " sc-status cs(Referer) cs(User-Agent) cs-uri-query cs(Cookie)"
                + " x-edge-result-type x-edge-request-id x-host-header cs-protocol cs-bytes"
                + " time-taken x-forwarded-for ssl-protocol ssl-cipher"
                + " x-edge-response-result-type cs-protocol-version fle-status"
                + " fle-encrypted-fields c-port time-to-first-byte x-edge-detailed-result-type"
                + " sc-content-type sc-content-len sc-range-start sc-range-end")
        .onceEndedAfter("request_length", "request_time", "x_edge_response_result_type")
        .onceEndedAfter("server_protocol", "fle_encrypted_fields");
  }

  private static Format.Builder iis() {
    return W3cFormat.iis(
        "#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip"
            + " cs(User-Agent) cs(Referer) sc-status sc-substatus sc-win32-status time-taken");
  }

  private static Format.Builder haproxy() {
    return vendor(
            "haproxy",
            "$remote_addr:$remote_port [$request_date] $frontend_name $backend_name/$server_name"
                + " $time_request/$time_queue/$time_connect/$time_response/$request_time $status"
                + " $bytes_sent $captured_request_cookie $captured_response_cookie"
                + " $termination_state $actconn/$feconn/$beconn/$srv_conn/$retries"
                + " $srv_queue/$backend_queue {$captured_request_headers}"
                + " {$captured_response_headers} \"$request\"")
        .escape(Escape.HASH)
        .behindSyslog();
  }

  private static Format.Builder envoy() {
    return vendor(
            "envoy",
            "[$time_iso8601] \"$request\" $status $response_flags $bytes_received"
                + " $body_bytes_sent $request_time $x_envoy_upstream_service_time"
                + " \"$http_x_forwarded_for\" \"$http_user_agent\" \"$http_x_request_id\""
                + " \"$host\" \"$upstream_addr\"")
        .escape(Escape.VERBATIM);
  }

  private static Format.Builder traefik() {
    return vendor(
            "traefik",
            NGINX_COMBINED + " $request_count \"$router_name\" \"$server_url\" ${request_time}ms")
        .escape(Escape.QUOTES_ONLY);
  }
}
