#if GTK
/// The Swift side of one `GObject`. The object keeps it alive, and ends it when it is destroyed.
@MainActor
final class Lifetime {
    private static let quark: GQuark = g_quark_from_string("runnel-lifetime")

    /// `nil` once the object has been destroyed.
    private(set) var object: UnsafeMutablePointer<GObject>?
    let bag: CancellableBag = CancellableBag()
    /// Emits nothing, and finishes when the object is destroyed.
    let ending: PassthroughSubject<Void, Never> = PassthroughSubject()

    static func of(_ object: UnsafeMutablePointer<GObject>) -> Lifetime {
        g_object_get_qdata(object, quark).map { Unmanaged.fromOpaque($0).takeUnretainedValue() } ?? Lifetime(object)
    }

    private init(_ object: UnsafeMutablePointer<GObject>) {
        self.object = object
        let reference = Unmanaged.passRetained(self).toOpaque()
        g_object_set_qdata(object, Self.quark, reference)
        g_object_weak_ref(
            object, { data, _ in Unmanaged<Lifetime>.fromOpaque(data!).takeRetainedValue().end() }, reference)
    }

    private func end() {
        g_object_set_qdata(object, Self.quark, nil)
        object = nil
        ending.send(completion: .finished)
        bag.cancel()
    }
}
#endif
