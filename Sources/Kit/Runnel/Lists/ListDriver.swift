/// Turns snapshots of a list into changes for a view, and holds the data that the view should show at each moment.
///
///     model.$rows.bind(to: driver.snapshots).store(in: bag)
///
/// A toolkit takes part through a ``BatchListAdapter`` or a ``SpliceListAdapter``, and answers its data source's
/// questions from the driver, never from the view model, which may be ahead.
///
/// One snapshot is handled at a time. Of those that arrive while it is being compared or animated, only the newest is
/// kept, so the list never falls behind and always ends on the newest data.
///
/// ``Selection`` and ``EndWatcher`` add what most lists need beside their rows.
///
/// - States: idle, comparing, changing the view, then waiting for the view to finish. One snapshot may wait meanwhile.
/// - Owner: the adapter, which it holds weakly.
/// - Threads: the main actor. Snapshots are compared on ``ListOptions/diffScheduler`` if there is one.
@MainActor
public final class ListDriver<Element: Sendable> {
    private let presenter: any ListPresenter<Element>
    private let options: ListOptions
    private let contents: ListContents<Element> = ListContents()

    private var waiting: [Element]?
    private var isUpdating: Bool = false
    /// While this is set, the view's selection changes because its rows do.
    private(set) var isChangingView: Bool = false
    /// Emits once the view has been told of a whole snapshot, even one with no changes. It may still be animating.
    let viewDidChange: PassthroughSubject<Void, Never> = PassthroughSubject()

    /// An adapter may finish at once, and may cause another snapshot meanwhile.
    private let callbacks: CallbackQueue = CallbackQueue()

    init(presenter: some ListPresenter<Element>, options: ListOptions) {
        self.presenter = presenter
        self.options = options
    }

    /// What the view should show now. In the middle of an update, this lies between two snapshots.
    public var elements: [Element] { contents.elements }

    /// The number of ``elements``.
    public var count: Int { contents.count }

    /// One of the ``elements``. Unlike that array, this takes constant time even between two splices.
    public subscript(index: Int) -> Element { contents[index] }

    /// The row that the view should show at `path`, or `nil` if there is none.
    public func row<ID, Header, Row>(at path: RowPath) -> Row? where Element == ListSection<ID, Header, Row> {
        guard (0..<count).contains(path.section) else { return nil }
        let rows = self[path.section].rows
        return rows.indices.contains(path.row) ? rows[path.row] : nil
    }

    /// Shows each snapshot that it is given.
    public var snapshots: Binder<[Element], Never> {
        Binder(self) { driver, snapshot in driver.show(snapshot) }
    }

    /// Brings the view to `snapshot`, as soon as it has finished the update in hand.
    public func show(_ snapshot: [Element]) {
        waiting = snapshot
        takeSnapshot()
    }

    private func takeSnapshot() {
        callbacks.run { [self] in
            guard !isUpdating, let snapshot = waiting.take() else { return }
            isUpdating = true
            update(to: snapshot, with: presenter)
        }
    }

    private func update<Presenter: ListPresenter<Element>>(to new: [Element], with presenter: Presenter) {
        guard presenter.takesChanges else { return present(nil, to: new, with: presenter) }
        let (old, limit) = (contents.elements, options.reloadThreshold)
        guard let scheduler = options.diffScheduler else {
            return present(presenter.plan(from: old, to: new, limit: limit), to: new, with: presenter)
        }
        scheduler.schedule { @Sendable [weak self] in
            let plan = presenter.plan(from: old, to: new, limit: limit)
            MainActor.runSoonest { [weak self] in self?.present(plan, to: new, with: presenter) }
        }
    }

    private func present<Presenter: ListPresenter<Element>>(
        _ plan: Presenter.Plan?, to new: [Element], with presenter: Presenter
    ) {
        let finish = Countdown { [weak self] in
            self?.isUpdating = false
            self?.takeSnapshot()
        }
        isChangingView = true
        // The view may have left the screen while the plan was being made.
        if let plan, presenter.takesChanges {
            presenter.perform(plan, to: new, contents: contents, finish: finish)
        } else {
            presenter.reload(new, contents: contents, finish: finish)
        }
        isChangingView = false
        viewDidChange.send()
        finish.start()
    }
}
