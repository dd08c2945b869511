/// Stands in for the analytics SDK.
public enum Telemetry {
    /// Drops the event.
    public static func log(_ event: String) {}
}
