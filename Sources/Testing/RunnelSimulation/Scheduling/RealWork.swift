#if os(Linux)
/// Something outside the simulation that time holds still for.
final class RealWork {
    let description: String
    /// Called if the simulation ends first.
    let abandon: () -> Void
    /// How long it may hold time while the simulation idles, if not for as long as it takes.
    var patience: Duration?

    init(_ description: String, patience: Duration? = nil, abandon: @escaping () -> Void = {}) {
        self.abandon = abandon
        self.description = description
        self.patience = patience
    }
}

extension Simulator {
    func finish(_ work: RealWork?) {
        realWork.removeAll { $0 === work }
    }
}
#endif
