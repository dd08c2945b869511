import Synchronization

/// Work that can be stopped.
public protocol Cancellable {
    /// Stops the work and frees what it holds. Any thread may call it, any number of times.
    func cancel()
}

extension Cancellable {
    /// Keeps the work going for as long as `set` holds it.
    public func store(in set: inout Set<AnyCancellable>) {
        AnyCancellable(self).store(in: &set)
    }

    /// Keeps the work going for as long as `collection` holds it.
    public func store<C: RangeReplaceableCollection>(in collection: inout C) where C.Element == AnyCancellable {
        AnyCancellable(self).store(in: &collection)
    }
}

/// A token that cancels its work when told to, or else when it is freed.
public final class AnyCancellable: Cancellable, Hashable {
    private let isCancelled: Atomic<Bool> = Atomic(false)
    private let number: UInt32 = Diagnostics.isOn ? Diagnostics.numberForToken() : 0
    private var action: StoredClosure?
    private let monitor: Monitor?

    /// Creates a token that calls `cancel` once.
    public init(_ cancel: @escaping () -> Void) {
        action = StoredClosure(run: cancel)
        monitor = nil
    }

    @usableFromInline
    init(reportingTo monitor: Monitor?, _ cancel: @escaping () -> Void) {
        action = StoredClosure(run: cancel)
        self.monitor = monitor
    }

    /// Creates a token that cancels `canceller` once.
    @inlinable
    public convenience init<C: Cancellable>(_ canceller: C) {
        self.init { canceller.cancel() }
    }

    deinit {
        if monitor != nil { reportDropped() }
        action?.run()
    }

    /// Reports that the token is being freed while its work goes on. A bag that is freed must call this itself, because
    /// it cancels its tokens first.
    package func reportDropped() {
        if !isCancelled.load(ordering: .relaxed) { monitor?.report(.tokenFreed) {} }
    }

    /// Cancels the work. Later calls do nothing.
    public func cancel() {
        guard !isCancelled.exchange(true, ordering: .acquiringAndReleasing) else { return }
        action.take()?.run()
    }

    /// Keeps the work going for as long as `set` holds this token.
    public func store(in set: inout Set<AnyCancellable>) {
        set.insert(self)
    }

    /// Keeps the work going for as long as `collection` holds this token.
    public func store<C: RangeReplaceableCollection>(in collection: inout C) where C.Element == AnyCancellable {
        collection.append(self)
    }

    /// Whether both are the same token.
    public static func == (lhs: AnyCancellable, rhs: AnyCancellable) -> Bool {
        lhs === rhs
    }

    /// Hashes the token's identity.
    public func hash(into hasher: inout Hasher) {
        if number == 0 { hasher.combine(ObjectIdentifier(self)) } else { hasher.combine(number) }
    }
}
