#if GTK
extension GTKObject {
    /// One emission of a signal. It cannot outlive the closure that it is lent to.
    @MainActor
    public struct Emission: ~Copyable {
        fileprivate let arguments: UnsafeBufferPointer<GValue>
        fileprivate let result: UnsafeMutablePointer<GValue>?

        /// Reads an argument. They count from 0, leaving out the object that emits.
        public func argument<Value: GTKValue>(_ index: Int, as _: Value.Type = Value.self) -> Value {
            guard arguments.indices.contains(index) else { fatalError("The signal has no argument \(index).") }
            return Value(converting: arguments.baseAddress! + index)
        }

        /// Sets what the handler returns, such as `true` to stop an event. The default is zero or `false`.
        public func reply(_ value: some GTKValue) {
            guard let result else { fatalError("The signal returns nothing.") }
            value.write(convertingTo: result)
        }
    }

    /// Publishes each time the object emits a signal, such as `"clicked"` or `"notify::label"`.
    public func signal(_ name: String) -> AnyPublisher<Void, Never> {
        signal(name) { _ in }
    }

    /// Publishes what `transform` makes of each emission of a signal.
    ///
    /// Each subscription connects a handler, and cancelling disconnects it. Values arrive on the main actor, during the
    /// emission if there is demand. The publisher finishes when the object is destroyed.
    public func signal<Output>(
        _ name: String, transform: @escaping @MainActor (borrowing Emission) -> Output
    ) -> AnyPublisher<Output, Never> {
        if let type = object.map({ runnel_type_of($0) }) {
            var (id, detail): (guint, GQuark) = (0, 0)
            guard g_signal_parse_name(name, type, &id, &detail, 1) != 0 else {
                fatalError("\(type.typeName) has no signal “\(name)”.")
            }
        }
        return AnyPublisher(connectingOnMainActor: { [lifetime] events in
            let ending = lifetime.ending.sink(receiveCompletion: events.send(completion:), receiveValue: {})
            guard let object = lifetime.object else { return ending }
            let handler = Handler { events.send(transform($0)) }
            let id = g_signal_connect_closure(object, name, handler.makeClosure(), 0)
            return AnyCancellable {
                ending.cancel()
                guard let object = lifetime.object, g_signal_handler_is_connected(object, id) != 0 else { return }
                g_signal_handler_disconnect(object, id)
            }
        })
    }
}

/// A Swift closure as a `GClosure`, which takes its arguments as an array and so suits a signal of any signature.
@MainActor
private final class Handler {
    private let handle: @MainActor (borrowing GTKObject.Emission) -> Void

    init(_ handle: @escaping @MainActor (borrowing GTKObject.Emission) -> Void) {
        self.handle = handle
    }

    func makeClosure() -> UnsafeMutablePointer<GClosure>? {
        let reference = Unmanaged.passRetained(self).toOpaque()
        let closure = g_closure_new_simple(guint(MemoryLayout<GClosure>.size), reference)
        g_closure_add_finalize_notifier(closure, reference) { data, _ in Unmanaged<Handler>.fromOpaque(data!).release()
        }
        g_closure_set_marshal(closure) { closure, result, count, values, _, _ in
            let arguments = UnsafeBufferPointer(start: values! + 1, count: Int(count) - 1)
            let handler = Unmanaged<Handler>.fromOpaque(closure!.pointee.data).takeUnretainedValue()
            handler.handle(GTKObject.Emission(arguments: arguments, result: result))
        }
        return closure
    }
}
#endif
