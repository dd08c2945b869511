#if canImport(Observation)
import Observation
#endif

/// One property as Observation sees it. Where there is no Observation, as on iOS 16, there is none of these.
protocol ObservationProperty: AnyObject, Sendable {
    /// Makes whoever is tracking depend on the property.
    func access()
    func willSet()
    func didSet()
}

func makeTrackable() -> (any ObservationProperty)? {
    #if canImport(Observation)
    if #available(iOS 17, macOS 14, tvOS 17, watchOS 10, *) { return RegisteredProperty() }
    #endif
    return nil
}

#if canImport(Observation)
/// It is its own subject, so the object that has the property needs no registrar, and no key path to it.
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
private final class RegisteredProperty: ObservationProperty, Observable {
    private let registrar: ObservationRegistrar = ObservationRegistrar()
    private var value: Bool { true }

    func access() { registrar.access(self, keyPath: \.value) }
    func willSet() { registrar.willSet(self, keyPath: \.value) }
    func didSet() { registrar.didSet(self, keyPath: \.value) }
}

// Tracking needs no conformance. SwiftUI's `@Bindable` and `environment(_:)` ask for one.

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension Pager: Observable {}
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension Command: Observable {}
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension ValidatedField: Observable {}
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension FormState: Observable {}
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension Loadable.Loader: Observable {}
#endif
