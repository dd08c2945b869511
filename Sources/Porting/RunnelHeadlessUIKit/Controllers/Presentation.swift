import RunnelPortRuntime

/// One controller shown over another, from the call that presents it to the end of its dismissal. The presenter owns it.
@MainActor
package final class Presentation {
    package let presented: UIViewController
    package private(set) var transition: Transition?
    private(set) weak var presenter: UIViewController?

    private let container: PresentationView = PresentationView()
    /// Where the presenter's view was, if the presented one took it out of the window.
    private weak var presentersPlace: UIView?

    private init(of presented: UIViewController, by presenter: UIViewController) {
        (self.presented, self.presenter) = (presented, presenter)
    }

    static func present(
        _ controller: UIViewController, from source: UIViewController, animated: Bool, completion: (() -> Void)?
    ) {
        let isInContext = [.currentContext, .overCurrentContext].contains(controller.modalPresentationStyle)
        let selfAndParents = source.selfAndParents
        let presenter =
            selfAndParents.first { isInContext && $0.definesPresentationContext }
            ?? selfAndParents[selfAndParents.count - 1]
        let current = selfAndParents.compactMap(\.presentation).first
        let (name, sourceName) = ("\(type(of: controller))", "\(type(of: source))")

        // Presenting from a controller that is not yet in the window, as in its `viewDidLoad`, fails at once and does
        // not wait for the transition.
        let ownTransition =
            presenter.viewIfLoaded?.window == nil ? nil : selfAndParents.last?.ownPresentation?.transition
        if let transition = current == nil ? ownTransition : current?.dismissal {
            return transition.enqueue { present(controller, from: source, animated: animated, completion: completion) }
        }
        if controller.ownPresentation != nil || controller.parent != nil || selfAndParents.contains(controller) {
            raiseException(
                "Application tried to present modally an active \(name).", name: "NSInvalidArgumentException")
        }
        guard current == nil else {
            return logWarning("\(sourceName) cannot present \(name): it is already presenting.")
        }
        guard let window = presenter.viewIfLoaded?.window else {
            return logWarning("\(sourceName) cannot present \(name): its view is not in the window hierarchy.")
        }
        let presentation = Presentation(of: controller, by: presenter)
        (presenter.presentation, controller.ownPresentation) = (presentation, presentation)
        presentation.show(in: window, animated: animated, completion: completion)
    }

    func dismiss(animated: Bool, completion: (() -> Void)?) {
        if let transition = chain.compactMap(\.transition).first {
            return transition.enqueue { [self] in
                if presented.ownPresentation === self {
                    dismiss(animated: animated, completion: completion)
                } else {
                    completion?()
                }
            }
        }
        let transition = makeDismissal(animated: animated, isInteractive: false) { completion?() }
        runLater { [weak transition] in transition?.start() }
    }

    package var isSheet: Bool {
        !(presented is UIAlertController)
            && [.pageSheet, .formSheet, .popover].contains(presented.modalPresentationStyle)
    }

    /// Begins the user's drag of the sheet, and returns its transition. Returns nil if the app refuses.
    package func beginSwipe() -> Transition? {
        guard let controller = presented.presentationController else { return nil }
        guard !presented.resistsDismissal, controller.delegate?.presentationControllerShouldDismiss(controller) != false
        else {
            controller.delegate?.presentationControllerDidAttemptToDismiss(controller)
            return nil
        }
        let transition = makeDismissal(animated: true, isInteractive: true) {
            controller.delegate?.presentationControllerDidDismiss(controller)
        }
        controller.delegate?.presentationControllerWillDismiss(controller)
        transition.start()
        return transition
    }

    /// Removes the presented views when their window gets a new root controller.
    func abandon() {
        RunnelGap.qualify("the assumption that a new root takes away what the old one presented")
        for link in chain.reversed() { link.container.removeFromSuperview() }
    }

    /// This presentation, and those over it.
    private var chain: [Presentation] { [self] + (presented.presentation?.chain ?? []) }
    private var dismissal: Transition? { presented.isBeingDismissed ? transition : nil }

    private func show(in window: UIWindow, animated: Bool, completion: (() -> Void)?) {
        let covers = [.fullScreen, .currentContext].contains(presented.modalPresentationStyle)
        let begin: (Transition) -> Void = { [weak self, weak window] _ in
            guard let self else { return }
            if covers { presenter?.beginAppearing(false, animated: animated) }
            presented.beginAppearing(true, animated: animated)
            container.isSheet = isSheet
            window?.fill(with: container)
            container.fill(with: presented.view)
            if !covers && presented.modalPresentationStyle != .overFullScreen {
                presented.view.place(at: presented.view.storedFrame, isKnown: false)
            }
            container.layoutIfNeeded()
        }
        let end: (Transition) -> Void = { [weak self] _ in
            guard let self else { return }
            self.transition = nil
            if covers {
                presentersPlace = presenter?.view.superview
                presenter?.view.removeFromSuperview()
            }
            presented.endAppearanceTransition()
            if covers { presenter?.endAppearanceTransition() }
            presented.isBeingPresented = false
            completion?()
        }
        let transition = Transition(duration: Transition.modalDuration, animated: animated, begin: begin, end: end)
        (self.transition, presented.isBeingPresented) = (transition, true)
        presented.loadViewIfNeeded()
        runLater { [weak transition] in transition?.start() }
    }

    private func makeDismissal(animated: Bool, isInteractive: Bool, completion: @escaping () -> Void) -> Transition {
        let begin: (Transition) -> Void = { [weak self] _ in
            guard let self else { return }
            for link in chain.reversed() { link.presented.beginAppearing(false, animated: animated) }
            guard let presenter, let presentersPlace else { return }
            presenter.beginAppearing(true, animated: animated)
            presentersPlace.fill(with: presenter.view, at: 0)
        }
        let end: (Transition) -> Void = { [weak self] transition in
            guard let self else { return }
            for link in chain { link.transition = nil }
            guard transition.isCancelled else { return endDismissal(then: completion) }
            presented.isBeingDismissed = false
            presented.beginAppearing(true, animated: animated)
            presented.endAppearanceTransition()
        }
        let transition = Transition(
            duration: Transition.modalDuration, animated: animated, isInteractive: isInteractive, begin: begin, end: end
        )
        for link in chain { (link.transition, link.presented.isBeingDismissed) = (transition, true) }
        return transition
    }

    private func endDismissal(then completion: () -> Void) {
        let links = chain.reversed()
        if links.dropLast().contains(where: { $0.presentersPlace != nil }) {
            RunnelGap.qualify("the assumption that a covered controller hears nothing of being dismissed")
        }
        for link in links {
            link.presented.viewIfLoaded?.removeFromSuperview()
            link.container.removeFromSuperview()
            link.presenter?.presentation = nil
            link.presented.ownPresentation = nil
        }
        if presentersPlace != nil { presenter?.endAppearanceTransition() }
        for link in links {
            link.presented.endAppearanceTransition()
            link.presented.isBeingDismissed = false
        }
        completion()
    }
}

/// Holds a presented view, and keeps touches from all that is behind it.
private final class PresentationView: UIView {
    var isSheet: Bool = false

    override func describe(_ element: inout ScreenElement) { if isSheet { element.kind = "sheet" } }
}

extension UIViewController {
    fileprivate var resistsDismissal: Bool { isModalInPresentation || shownChildren.contains { $0.resistsDismissal } }
}
