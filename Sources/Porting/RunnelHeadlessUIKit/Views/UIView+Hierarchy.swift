extension UIView {
    /// Adds `view` just behind `siblingSubview`.
    public func insertSubview(_ view: UIView, belowSubview siblingSubview: UIView) {
        adopt(view, at: subviews.filter { $0 !== view }.firstIndex(of: siblingSubview) ?? 0)
    }

    /// Adds `view` just in front of `siblingSubview`.
    public func insertSubview(_ view: UIView, aboveSubview siblingSubview: UIView) {
        adopt(view, at: subviews.filter { $0 !== view }.firstIndex(of: siblingSubview).map { $0 + 1 } ?? .max)
    }

    /// Moves a subview in front of the others.
    public func bringSubviewToFront(_ view: UIView) { if view.superview === self { adopt(view, at: .max) } }

    /// Moves a subview behind the others.
    public func sendSubviewToBack(_ view: UIView) { if view.superview === self { adopt(view, at: 0) } }

    /// Whether it is `view`, or is inside it.
    public func isDescendant(of view: UIView) -> Bool { self === view || superview?.isDescendant(of: view) == true }

    /// The first view with this tag, beginning with itself.
    public func viewWithTag(_ tag: Int) -> UIView? {
        if self.tag == tag { return self }
        for subview in subviews {
            if let found = subview.viewWithTag(tag) { return found }
        }
        return nil
    }

    /// This view, its superview, and so on.
    var selfAndSuperviews: some Sequence<UIView> { sequence(first: self) { $0.superview } }

    /// Calls `body` with this view, and then with each that is inside it.
    func visitTree(_ body: (UIView) -> Void) {
        body(self)
        for subview in subviews { subview.visitTree(body) }
    }

    func adopt(_ view: UIView, at index: Int) {
        checkThread("addSubview(_:)")
        if isDescendant(of: view) { raiseException("Can't add self as subview", name: "NSInvalidArgumentException") }
        guard view.superview === self else { return view.move(to: self, at: index) }
        ownSubviews.removeAll { $0 === view }
        ownSubviews.insert(view, at: min(max(index, 0), subviews.count))
    }

    func move(to newSuperview: UIView?, at index: Int) {
        checkThread("removeFromSuperview()")
        let (oldWindow, newWindow) = (window, newSuperview?.window)
        if oldWindow !== newWindow {
            if let focused = oldWindow?.firstResponder, focused.responderChain.contains(self) {
                if !focused.resignFirstResponder() { oldWindow?.firstResponder = nil }
            }
            visitTree { view in
                view.controller?.viewWillMove(toWindow: newWindow)
                view.willMove(toWindow: newWindow)
            }
        }
        willMove(toSuperview: newSuperview)
        leaveSuperview()
        if let newSuperview {
            ownSuperview = newSuperview
            newSuperview.ownSubviews.insert(self, at: min(max(index, 0), newSuperview.subviews.count))
            newSuperview.setNeedsLayout()
        }
        if oldWindow !== newWindow { didChangeWindow() }
        didMoveToSuperview()
        newSuperview?.didAddSubview(self)
    }

    private func leaveSuperview() {
        guard let old = superview else { return }
        old.willRemoveSubview(self)
        old.forget(self)
        for ancestor in old.selfAndSuperviews {
            for constraint in ancestor.constraints where constraint.involves(self) { constraint.isActive = false }
        }
        ownSuperview = nil
        if let index = old.subviews.lastIndex(where: { $0 === self }) { old.ownSubviews.remove(at: index) }
        old.setNeedsLayout()
    }

    private func didChangeWindow() {
        if window != nil { controller?.checkParent() }
        for subview in subviews { subview.didChangeWindow() }
        didMoveToWindow()
        if awaitsFocus && window != nil { becomeFirstResponder() }
    }
}
