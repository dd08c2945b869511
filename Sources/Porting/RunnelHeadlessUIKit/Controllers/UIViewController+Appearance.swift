extension UIViewController {
    /// A controller's state in appearing and disappearing.
    struct Appearance {
        enum Phase {
            case disappeared, appearing, appeared, disappearing
        }

        var phase: Phase = .disappeared
        var isAnimated: Bool = false
        var needsIsAppearingCall: Bool = false
        var isJoiningParent: Bool = false
        var isLeavingParent: Bool = false
        /// Counts the transitions, so that the delayed end of one does not end a later one.
        var count: Int = 0

        var isAppearingOrAppeared: Bool { phase == .appearing || phase == .appeared }
    }

    /// Begins to appear or to disappear, unless the controller already has.
    func beginAppearing(_ isAppearing: Bool, animated: Bool) {
        if appearance.isAppearingOrAppeared != isAppearing {
            beginAppearanceTransition(isAppearing, animated: animated)
        }
    }

    func enter(_ phase: Appearance.Phase, animated: Bool) {
        checkThread("beginAppearanceTransition(_:animated:)")
        guard appearance.phase != phase else { return }
        let isAppearing = phase == .appearing
        if isAppearing { loadViewIfNeeded() }
        appearanceWillChange()
        (appearance.phase, appearance.isAnimated, appearance.needsIsAppearingCall) = (phase, animated, isAppearing)
        appearance.count += 1
        if isAppearing { viewWillAppear(animated) } else { viewWillDisappear(animated) }
        for child in shownChildren { child.beginAppearing(isAppearing, animated: animated) }
    }

    func deliverIsAppearing() {
        guard appearance.needsIsAppearingCall else { return }
        appearance.needsIsAppearingCall = false
        viewIsAppearing(appearance.isAnimated)
    }

    func endAppearing() {
        let phase = appearance.phase
        guard phase == .appearing || phase == .disappearing else { return }
        deliverIsAppearing()
        let followers = shownChildren.filter { $0.appearance.phase == phase }
        appearance.phase = phase == .appearing ? .appeared : .disappeared
        if phase == .appearing { viewDidAppear(appearance.isAnimated) } else { viewDidDisappear(appearance.isAnimated) }
        for child in followers where child.appearance.phase == phase { child.endAppearanceTransition() }
        (appearance.isJoiningParent, appearance.isLeavingParent) = (false, false)
        appearanceDidChange()
    }

    /// Makes the controller appear or disappear when its view enters or leaves a window outside any transition.
    /// `viewDidAppear` or `viewDidDisappear` follows on the next turn, or together with the parent's.
    func viewWillMove(toWindow window: UIWindow?) {
        let isAppearing = window != nil
        guard appearance.isAppearingOrAppeared != isAppearing else { return }
        if let parent {
            guard parent.shouldAutomaticallyForwardAppearanceMethods else { return }
            guard !isAppearing || parent.appearance.isAppearingOrAppeared else { return }
        }
        beginAppearanceTransition(isAppearing, animated: false)
        if isAppearing && parent?.appearance.phase == .appearing { return }
        // A controller that is leaving may have no other owner, so it is kept until it has disappeared.
        let (count, leaving) = (appearance.count, isAppearing ? nil : self)
        runLater { [weak self] in
            guard let controller = self ?? leaving, controller.appearance.count == count else { return }
            if isAppearing { controller.viewIfLoaded?.window?.layoutIfNeeded() }
            controller.endAppearanceTransition()
        }
    }
}
