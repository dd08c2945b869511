/// A sectioned view that animates batches of changes, as `UITableView` and `UICollectionView` do.
@MainActor
public protocol BatchListAdapter: AnyObject {
    /// Whether the view is showing. While it is not, it is reloaded and nothing is compared.
    var isOnScreen: Bool { get }

    /// Reads everything afresh from the driver.
    func reload()

    /// Makes one batch of changes, which obeys the rules of `ListStage`.
    ///
    /// The batches of one snapshot come one straight after another, so that their animations run together.
    ///
    /// - Parameters:
    ///   - changes: The batch.
    ///   - commit: Moves the driver's data past the batch. Call it before returning, at the point where the toolkit
    ///     expects its data source to change: inside the block of `performBatchUpdates`.
    ///   - completion: Call it when the animation has ended. The next snapshot waits until then.
    func performBatch(
        _ changes: SectionedChangeset,
        commit: @escaping @MainActor () -> Void,
        completion: @escaping @MainActor () -> Void
    )
}

extension ListDriver {
    /// Creates an empty driver for a view that takes batches. It holds `adapter` weakly.
    @inlinable
    public convenience init<ID: Sendable, Header: Sendable, Row: Sendable>(
        batching adapter: any BatchListAdapter, options: ListOptions = ListOptions()
    ) where Element == ListSection<ID, Header, Row> {
        // Formed in inlinable code, the closure is specialised for the caller's rows.
        self.init(batching: adapter, options: options) { SectionedChangeset(from: $0, to: $1) }
    }

    @usableFromInline
    convenience init<ID: Sendable, Header: Sendable, Row: Sendable>(
        batching adapter: any BatchListAdapter,
        options: ListOptions,
        diff: @escaping @Sendable ([Element], [Element]) -> SectionedChangeset
    ) where Element == ListSection<ID, Header, Row> {
        self.init(presenter: BatchPresenter(adapter: adapter, diff: diff), options: options)
    }
}

@MainActor
private struct BatchPresenter<
    ID: Hashable & Sendable, Header: Equatable & Sendable, Row: Identifiable & Equatable & Sendable
>: ListPresenter {
    typealias Element = ListSection<ID, Header, Row>
    typealias Plan = [ListStage<ID, Header, Row>]

    weak var adapter: (any BatchListAdapter)?
    let diff: @Sendable ([Element], [Element]) -> SectionedChangeset

    var takesChanges: Bool { adapter?.isOnScreen ?? false }

    nonisolated func plan(from old: [Element], to new: [Element], limit: Int) -> Plan? {
        let changes = diff(old, new)
        return changes.count > limit ? nil : changes.stages(from: old, to: new)
    }

    func perform(_ plan: Plan, to new: [Element], contents: ListContents<Element>, finish: Countdown) {
        for stage in plan {
            let commit = once { contents.replace(with: stage.sections) }
            adapter?.performBatch(stage.changes, commit: commit, completion: finish.makeCompletion())
            // A commit that came late would take the data back to this stage.
            commit()
        }
        contents.replace(with: new)
    }

    func reload(_ new: [Element], contents: ListContents<Element>, finish: Countdown) {
        contents.replace(with: new)
        adapter?.reload()
    }
}
