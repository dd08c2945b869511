#if canImport(UIKit)
import UIKit

extension ViewBindings where Base: UIRefreshControl {
    /// Publishes when the user pulls to refresh.
    public var pulls: AnyPublisher<Void, Never> { events(.valueChanged) }

    /// Starts or stops the control's spinner.
    public var isSpinning: Binder<Bool, Never> {
        Binder(base) { control, isSpinning in
            guard isSpinning != control.isRefreshing else { return }
            if isSpinning { control.beginRefreshing() } else { control.endRefreshing() }
        }
    }

    /// Refreshes `pager` on each pull, and spins until its first page or its failure. The pager is held weakly.
    public func bind<Item, Cursor>(to pager: Pager<Item, Cursor>) -> AnyCancellable {
        let refreshing = pulls.bind(to: pager) { pager, _ in pager.refresh() }
        let spinning = pager.$state.map(\.isRefreshing).bind(to: isSpinning)
        return AnyCancellable(CancellableBag([refreshing, spinning]))
    }
}
#endif
