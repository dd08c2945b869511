#if !canImport(Darwin)
import RunnelHeadlessUIKit

/// An element of a screen with its ancestors, which decide whether a user can see it and touch it.
@MainActor
struct Place {
    /// The elements from the window down to this one.
    let path: [ScreenElement]
    /// The position of each of those among its siblings.
    let indices: [Int]
    /// The controller that is presented over the element, if there is one.
    private let cover: UIViewController?

    var element: ScreenElement { path[path.count - 1] }

    /// Every element of the window, each before its children.
    static func all(in window: UIWindow) -> [Place] {
        let root = window.screenElement
        let front = window.presentations.last { $0.presented.viewIfLoaded?.window != nil }?.presented
        let frontIndex = root.children.firstIndex { $0.view != nil && $0.view === front?.view.superview } ?? 0
        var places: [Place] = []
        func add(_ place: Place) {
            places.append(place)
            for (index, child) in place.element.children.enumerated() {
                let isBehind = place.path.count == 1 && index < frontIndex
                add(
                    Place(
                        path: place.path + [child], indices: place.indices + [index],
                        cover: isBehind ? front : place.cover))
            }
        }
        add(Place(path: [root], indices: [0], cover: nil))
        return places
    }

    func sharedDepth(with other: Place) -> Int { zip(indices, other.indices).prefix { $0 == $1 }.count }

    // MARK: What stands in the way

    /// Why the user cannot see it.
    var reasonUnseen: String? {
        if path.contains(where: \.isHidden) { return "it is hidden" }
        if let cover { return "it is behind the \(type(of: cover)) that is presented" }
        if element.view?.hasNoSize == true { return "it has no size" }
        return Self.overlap(of: path.compactMap(\.view), by: \.hidesWhatIsBehind)
    }

    /// Why the user cannot touch it.
    var obstacle: String? {
        if let reasonUnseen { return reasonUnseen }
        if path.contains(where: { !$0.isEnabled }) { return "it is disabled" }
        let views = path[...(tap?.depth ?? path.count - 1)].compactMap(\.view)
        if let inactive = views.first(where: { !$0.isUserInteractionEnabled }) {
            return "user interaction is off in a \(type(of: inactive))"
        }
        if let touched, let control = views.last as? UIControl, touched !== control {
            return "a \(type(of: touched)) inside the control takes the touch"
        }
        return Self.overlap(of: views, by: \.takesTouches)
    }

    /// Names a view that is in front of one of `views`, fills their superview, and `blocks`.
    private static func overlap(of views: [UIView], by blocks: (UIView) -> Bool) -> String? {
        for view in views {
            let inFront = (view.superview?.subviews ?? []).reversed().prefix { $0 !== view }
            if let cover = inFront.first(where: { blocks($0) && $0.fillsSuperview }) {
                return "it is covered by a \(type(of: cover))"
            }
        }
        return nil
    }

    // MARK: What would act

    /// The view that a finger on it lands on.
    private var touched: UIView? { path.compactMap(\.view).prefix { $0.isUserInteractionEnabled }.last }

    /// Performs a tap on the element. `depth` is the index in `path` of the element that handles the tap.
    var tap: (depth: Int, value: () -> Void)? {
        let recognizing = path.lastIndex {
            $0.view?.gestureRecognizers?.contains { $0 is UITapGestureRecognizer } == true
        }
        guard let depth = path.lastIndex(where: { $0.tap != nil }) ?? recognizing else { return nil }
        let action = path[depth].tap
        guard path[depth].view != nil else { return action.map { (depth, $0) } }
        return (depth, { touched?.receiveTap(performing: action) })
    }

    /// The buttons behind the row that it is in.
    var swipe: (depth: Int, value: () -> [SwipeButton])? {
        path.lastIndex { $0.swipe != nil }.flatMap { depth in path[depth].swipe.map { (depth, $0) } }
    }

    /// A search bar's name stands for its field.
    var input: (depth: Int, value: any TextInput)? {
        let view = (element.view as? UISearchBar)?.searchTextField ?? element.view
        return (view as? any TextInput).map { (path.count - 1, $0) }
    }

    /// Its view, or the nearest round it, that has this type.
    func nearest<View: UIView>(_: View.Type) -> (depth: Int, value: View)? {
        path.enumerated().reversed().lazy.compactMap { depth, element in (element.view as? View).map { (depth, $0) } }
            .first
    }

    // MARK: As text

    /// The element's line in the screen's description. A view that only holds other views has none.
    var line: String? {
        guard let words = element.words else { return nil }
        return String(repeating: "  ", count: path.dropLast().count { $0.words != nil }) + words
    }
}

extension [Place] {
    /// Those with this whole name.
    @MainActor
    func named(_ name: String) -> [Place] {
        filter {
            $0.element.texts.contains(name) || [$0.element.identifier, $0.element.accessibilityLabel].contains(name)
        }
    }

    /// Those with this whole name, or else those that have its words in a text.
    @MainActor
    func showing(_ name: String) -> [Place] {
        let whole = named(name)
        guard whole.isEmpty else { return whole }
        return filter { $0.element.texts.contains { $0.contains(name) && $0.words.contains(name.words) } }
    }
}

extension String {
    /// The text split into numbers, words and single characters. A script without capitals may have no spaces between
    /// words, so each of its characters counts as one.
    fileprivate var words: [Substring] { matches(of: #/(?s)[-−]?\d+(?:[.,]\d+)*|\p{Cased}+|./#).map(\.output) }
}

extension ScreenElement {
    fileprivate var words: String? {
        let label = accessibilityLabel.flatMap { texts.isEmpty && !$0.isEmpty ? $0 : nil }
        let quoted = (label.map { [$0] } ?? texts).map(\.debugDescription)
        let all = [kind].compactMap { $0 } + quoted + [identifier].compactMap { $0.map { "#\($0)" } }
        let state = notes + (isEnabled ? [] : ["disabled"])
        return all.isEmpty ? nil : (all + state.map { "(\($0))" }).joined(separator: " ")
    }
}

extension UIView {
    fileprivate var takesTouches: Bool { !isHidden && alpha >= 0.01 && isUserInteractionEnabled }
    fileprivate var hidesWhatIsBehind: Bool { backgroundColor?.cgColor.alpha == 1 && !isHidden && alpha >= 1 }
}
#endif
