@_exported import RunnelDiff

// The one place that picks the backend. It never asks `canImport(Combine)`, whose answer depends on build order.
#if canImport(Darwin)
@_exported import Combine
#else
@_exported import RunnelEngine
#endif
