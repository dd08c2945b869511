import RunnelPortRuntime

/// A class whose instances can be given defaults. A proxy's values are read back, but reach no instance.
@MainActor @preconcurrency
public protocol UIAppearance: NSObject {
    init?(coder: NSCoder)
}

/// A class whose instances can give the views inside them different defaults.
@MainActor @preconcurrency
public protocol UIAppearanceContainer: NSObjectProtocol {}

extension UIView: UIAppearance, UIAppearanceContainer {}
extension UIBarItem: UIAppearance {}
extension UIViewController: UIAppearanceContainer {}

extension UIAppearance {
    /// The proxy for all instances.
    public static func appearance() -> Self { appearance(whenContainedInInstancesOf: []) }

    /// The proxy for the instances that are inside some containers.
    public static func appearance(whenContainedInInstancesOf containerTypes: [any UIAppearanceContainer.Type]) -> Self {
        RunnelGap.qualify("an appearance proxy's values reach no view")
        let key = [ObjectIdentifier(Self.self)] + containerTypes.map { ObjectIdentifier($0) }
        if let proxy = BlankCoder.proxies[key] as? Self { return proxy }
        // UIKit runs none of an app's initialisers for a proxy.
        guard String(reflecting: Self.self).hasPrefix("RunnelHeadlessUIKit."), let proxy = Self(coder: BlankCoder())
        else { RunnelGap.trap("an appearance proxy for \(Self.self)") }
        BlankCoder.proxies[key] = proxy
        return proxy
    }
}

private final class BlankCoder: NSCoder, InterfaceDecoder {
    @MainActor static var proxies: [[ObjectIdentifier]: NSObject] = [:]

    func decode(into object: NSObject) {}
}
