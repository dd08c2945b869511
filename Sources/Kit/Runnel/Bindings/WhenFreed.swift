#if canImport(Observation)
import Observation
#endif

/// Calls `action` on the main actor's next turn after an `@Observable` model is freed, or the result is cancelled. It
/// returns `nil` for any other object.
///
/// Nothing announces a `deinit`. But a model's registrar lets go of its observers as it is freed, so this leaves one
/// there, for a property that no model has.
@MainActor
func whenFreed(_ model: AnyObject, _ action: @escaping @MainActor () -> Void) -> AnyCancellable? {
    #if canImport(Observation)
    if #available(iOS 17, macOS 14, tvOS 17, watchOS 10, *),
        let property = StoredProperty.all(of: type(of: model)).first(where: { $0.type == ObservationRegistrar.self })
    {
        // A copy of the registrar would keep its observers alive.
        let registrar = { [weak model] in model.flatMap { property.value(in: $0) as? ObservationRegistrar } }
        let (subject, farewell) = (Unchanging(), Farewell(action))
        let key = \Unchanging[ObjectIdentifier(farewell)]
        withObservationTracking {
            registrar()?.access(subject, keyPath: key)
        } onChange: {
            withExtendedLifetime(farewell) {}
        }
        return .onMainActor { registrar()?.withMutation(of: subject, keyPath: key) {} }
    }
    #endif
    return nil
}

#if canImport(Observation)
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
private final class Unchanging: Observable {
    subscript(observer: ObjectIdentifier) -> Bool { true }
}

private final class Farewell: Sendable {
    private let action: @MainActor () -> Void

    init(_ action: @escaping @MainActor () -> Void) {
        self.action = action
    }

    deinit {
        MainActor.runLater(action)
    }
}
#endif
