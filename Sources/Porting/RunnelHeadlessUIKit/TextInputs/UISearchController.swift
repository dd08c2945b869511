import RunnelHeadlessFoundation

/// Owns a search bar, and shows results over the screen that has the bar. Unlike UIKit's, this controller is never
/// presented.
open class UISearchController: UIViewController {
    /// Makes a controller that shows its results in `searchResultsController`. With nil, the screen shows the results
    /// itself.
    public init(searchResultsController: UIViewController?) {
        self.searchResultsController = searchResultsController
        super.init(nibName: nil, bundle: nil)
    }

    /// Makes a controller with no other for results.
    public override init(nibName nibNameOrNil: String?, bundle nibBundleOrNil: Bundle?) {
        super.init(nibName: nibNameOrNil, bundle: nibBundleOrNil)
    }

    /// Makes a controller from a storyboard or a nib.
    public required init?(coder: NSCoder) { super.init(coder: coder) }

    @_MainThread open private(set) var searchResultsController: UIViewController?
    open weak var searchResultsUpdater: (any UISearchResultsUpdating)?
    open weak var delegate: (any UISearchControllerDelegate)?
    @_MainThread open var obscuresBackgroundDuringPresentation: Bool = false
    @_MainThread open var hidesNavigationBarDuringPresentation: Bool = true
    @_MainThread open var automaticallyShowsCancelButton: Bool = true

    open private(set) lazy var searchBar: UISearchBar = {
        let bar = UISearchBar()
        bar.searchController = self
        return bar
    }()

    /// Whether a search is under way. Ending one clears the bar, which calls `searchResultsUpdater` but not the bar's
    /// `textDidChange`.
    @_MainThread open var isActive: Bool = false {
        didSet {
            guard isActive != oldValue else { return }
            if isActive {
                delegate?.willPresentSearchController(self)
            } else {
                delegate?.willDismissSearchController(self)
            }
            if automaticallyShowsCancelButton { searchBar.showsCancelButton = isActive }
            if !isActive {
                searchBar.searchTextField.text = ""
                searchBar.resignFirstResponder()
            }
            showResults()
            runLater(after: UIView.areAnimationsEnabled ? Transition.pageDuration : 0) { [weak self, isActive] in
                guard let self, let delegate else { return }
                if isActive {
                    delegate.didPresentSearchController(self)
                } else {
                    delegate.didDismissSearchController(self)
                }
            }
        }
    }

    func updateResults() { if isActive { showResults() } }

    private func showResults() {
        let host = searchBar.selfAndSuperviews.lazy.compactMap(\.controller).first
        let page = (host as? UINavigationController)?.topViewController ?? host
        if let results = searchResultsController, isActive, searchBar.text != "" {
            if results.view.superview == nil { page?.view.fill(with: results.view) }
        } else {
            searchResultsController?.viewIfLoaded?.removeFromSuperview()
        }
        searchResultsUpdater?.updateSearchResults(for: self)
    }
}

/// Makes the results of a search.
@MainActor @preconcurrency
public protocol UISearchResultsUpdating: NSObjectProtocol {
    func updateSearchResults(for searchController: UISearchController)
}

/// Hears when a search begins and ends.
@MainActor @preconcurrency
public protocol UISearchControllerDelegate: NSObjectProtocol {
    func willPresentSearchController(_ searchController: UISearchController)
    func didPresentSearchController(_ searchController: UISearchController)
    func willDismissSearchController(_ searchController: UISearchController)
    func didDismissSearchController(_ searchController: UISearchController)
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UISearchControllerDelegate {
    public func willPresentSearchController(_ controller: UISearchController) { optionalMethod(controller) }
    public func didPresentSearchController(_ controller: UISearchController) { optionalMethod(controller) }
    public func willDismissSearchController(_ controller: UISearchController) { optionalMethod(controller) }
    public func didDismissSearchController(_ controller: UISearchController) { optionalMethod(controller) }
}
