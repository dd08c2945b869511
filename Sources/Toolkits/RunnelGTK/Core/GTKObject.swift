#if GTK
/// A handle for binding to any `GObject` that is used on the main thread.
///
/// A handle does not own its object, so a binding may capture one freely, and it need not be kept: all handles to an
/// object are alike. When the object is destroyed its publishers finish, its bindings end and writes do nothing.
///
///     let scale = GTKWidget(gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.1))
///     scale.property("inverted").bind(to: model, \.isInverted).store(in: scale.bag)
///
/// A misspelt name or an object of the wrong class is a programming error, and traps with a message that names it.
@MainActor
public class GTKObject {
    let lifetime: Lifetime

    /// Makes a handle to the object at `pointer`.
    public init(_ pointer: UnsafeMutableRawPointer) {
        lifetime = Lifetime.of(pointer.assumingMemoryBound(to: GObject.self))
        let actual = runnel_type_of(pointer)
        guard g_type_is_a(actual, Self.requiredType) != 0 else {
            fatalError("\(Self.self) needs a \(Self.requiredType.typeName), not a \(actual.typeName).")
        }
    }

    /// Makes a handle to an object whose class C keeps opaque.
    public convenience init(_ pointer: OpaquePointer) {
        self.init(UnsafeMutableRawPointer(pointer))
    }

    class var requiredType: GType { runnel_type_object() }

    /// The object, or `nil` once it has been destroyed.
    public var object: UnsafeMutablePointer<GObject>? { lifetime.object }

    /// The object as the class that a C function takes, or `nil` once it has been destroyed.
    ///
    /// It stands for C's casts, such as `GTK_BOX`, and leaves it to the function to check the class:
    ///
    ///     gtk_box_append(box.pointer(), label.widget)
    public func pointer<Class>() -> UnsafeMutablePointer<Class>? { UnsafeMutablePointer(OpaquePointer(object)) }

    /// The object for a C function whose class is opaque, or `nil` once it has been destroyed.
    public func pointer() -> OpaquePointer? { OpaquePointer(object) }

    /// A bag that is cancelled when the object is destroyed.
    public var bag: CancellableBag { lifetime.object == nil ? CancellableBag() : lifetime.bag }

    /// Makes a binder from any C call. Its bindings end when the object is destroyed.
    public func binder<Input>(
        _ action: @escaping @MainActor (UnsafeMutablePointer<GObject>, Input) -> Void
    ) -> Binder<Input, Never> {
        Binder(lifetime) { lifetime, input in lifetime.object.map { action($0, input) } }
            .ending(on: lifetime.ending)
    }
}

extension GTKObject: Equatable {
    /// Whether both handles are to the same object.
    public nonisolated static func == (lhs: GTKObject, rhs: GTKObject) -> Bool { lhs.lifetime === rhs.lifetime }
}
#endif
