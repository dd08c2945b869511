#if canImport(Combine) || canImport(SwiftUI) || canImport(UIKit) || canImport(os) || canImport(OSLog)
#error("A module of Runnel's is visible to a package that did not ask for it.")
#elseif canImport(CoreGraphics) || canImport(Telemetry)
#error("A stand-in or a fake is visible to a package that did not ask for it.")
#endif

/// A distance in words.
public func kilometres(_ metres: Int) -> String { "\(Double(metres) / 1000) km" }
