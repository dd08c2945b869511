/// Keeps subscriptions alive, and cancels them when it is freed.
///
/// Unlike a `Set<AnyCancellable>`, a bag can be a `let`, and any thread may use it.
///
///     private let bag = CancellableBag()
///     model.$title.bind(to: label, \.text).store(in: bag)
public final class CancellableBag: Cancellable, Sendable {
    private let contents: Locked<[any Cancellable]>

    /// Makes a bag that holds `cancellables`.
    public init(_ cancellables: [any Cancellable] = []) {
        contents = Locked(cancellables)
    }

    deinit {
        #if !canImport(Darwin)
        if Diagnostics.isOn {
            for case let token as AnyCancellable in contents.current { token.reportDropped() }
        }
        #endif
        cancel()
    }

    /// Cancels and lets go of everything in the bag, oldest first. The bag can then be filled again, as a recycled
    /// row needs.
    public func cancel() {
        let removed = contents.withLock { exchange(&$0, with: []) }
        for cancellable in removed { cancellable.cancel() }
    }

    fileprivate func insert(_ cancellable: any Cancellable) {
        contents.withLock { $0.append(cancellable) }
    }
}

extension Cancellable {
    /// Keeps this in `bag`, until the bag is cancelled or freed.
    public func store(in bag: CancellableBag) {
        bag.insert(self)
    }
}

extension Task {
    /// Cancels this task when `bag` is cancelled or freed.
    ///
    ///     Task { [weak self, feed] in for await price in feed.prices { self?.price = price } }.store(in: bag)
    ///
    /// A task that holds the bag's owner strongly keeps it, and so the bag, until the task ends.
    public func store(in bag: CancellableBag) {
        bag.insert(cancellable)
    }
}
