/// A flat view that is told of one replaced run at a time, as the views of a `GListModel` are.
///
/// To show sections, give it their entries: `sections.flatMap(\.entries)`.
@MainActor
public protocol SpliceListAdapter: AnyObject {
    /// Takes note of a splice, which the driver's data already reflects. A reload is one splice of everything.
    func splice(_ splice: Splice)

    /// Draws an element again, because it kept its id but changed its value. Called after a snapshot's splices.
    func redrawElement(at index: Int)

    /// Ends an update. The next snapshot waits for `completion`, so a view can limit itself to one a frame.
    ///
    /// The default calls it at once.
    func finishUpdate(completion: @escaping @MainActor () -> Void)
}

extension SpliceListAdapter {
    /// Is ready for the next snapshot at once.
    public func finishUpdate(completion: @escaping @MainActor () -> Void) {
        completion()
    }
}

extension ListDriver where Element: Identifiable & Equatable {
    /// Creates an empty driver for a view that takes splices. It holds `adapter` weakly.
    @inlinable
    public convenience init(splicing adapter: any SpliceListAdapter, options: ListOptions = ListOptions()) {
        // Formed in inlinable code, the closure is specialised for the caller's rows.
        self.init(splicing: adapter, options: options) { Changeset(from: $0, to: $1) }
    }

    @usableFromInline
    convenience init(
        splicing adapter: any SpliceListAdapter,
        options: ListOptions,
        diff: @escaping @Sendable ([Element], [Element]) -> Changeset
    ) {
        self.init(presenter: SplicePresenter(adapter: adapter, diff: diff), options: options)
    }
}

private struct SplicePlan: Sendable {
    let splices: [Splice]
    let redraws: [Int]
}

@MainActor
private struct SplicePresenter<Element: Sendable>: ListPresenter {
    weak var adapter: (any SpliceListAdapter)?
    let diff: @Sendable ([Element], [Element]) -> Changeset

    var takesChanges: Bool { adapter != nil }

    nonisolated func plan(from old: [Element], to new: [Element], limit: Int) -> SplicePlan? {
        let changes = diff(old, new)
        let splices = changes.splices(replacingUpdates: false)
        return splices.count > limit ? nil : SplicePlan(splices: splices, redraws: changes.updates.map(\.new))
    }

    func perform(_ plan: SplicePlan, to new: [Element], contents: ListContents<Element>, finish: Countdown) {
        contents.replace(with: new, by: plan.splices) { adapter?.splice($0) }
        for index in plan.redraws { adapter?.redrawElement(at: index) }
        adapter?.finishUpdate(completion: finish.makeCompletion())
    }

    func reload(_ new: [Element], contents: ListContents<Element>, finish: Countdown) {
        let everything = Splice(position: 0, removed: contents.count, added: new.count)
        perform(SplicePlan(splices: [everything], redraws: []), to: new, contents: contents, finish: finish)
    }
}
