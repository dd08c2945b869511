extension UIView {
    /// Its size, or the screen's if that is unknown.
    var assumedSize: CGSize { isFrameKnown ? storedFrame.size : UIScreen.main.bounds.size }

    var knownFrame: CGRect {
        checkThread("frame")
        if isFrameKnown { return storedFrame }
        return LayoutPass.guess(storedFrame, "the frame of a \(type(of: self))")
    }

    func measure() -> CGSize { LayoutPass.guess(storedFrame.size, "the size of what a \(type(of: self)) shows") }

    func place(at frame: CGRect, isKnown: Bool) {
        checkThread("frame")
        let (old, wasKnown) = (storedFrame.size, isFrameKnown)
        (storedFrame, isFrameKnown) = (frame, isKnown)
        guard old != frame.size || wasKnown != isKnown else { return }
        let growth = CGSize(width: frame.width - old.width, height: frame.height - old.height)
        for subview in subviews { subview.autoresize(by: growth, isKnown: wasKnown && isKnown) }
        setNeedsLayout()
    }

    func place(size: CGSize, around center: CGPoint) {
        let origin = CGPoint(x: center.x - size.width / 2, y: center.y - size.height / 2)
        place(at: CGRect(origin: origin, size: size), isKnown: isFrameKnown && !LayoutPass.hasGuessed)
    }

    /// Adds a controller's view, at the whole size of this one.
    func fill(with view: UIView, at index: Int = .max) {
        view.translatesAutoresizingMaskIntoConstraints = true
        view.autoresizingMask = [.flexibleWidth, .flexibleHeight]
        view.place(at: CGRect(origin: .zero, size: storedFrame.size), isKnown: isFrameKnown)
        insertSubview(view, at: index)
    }

    /// Whether its frame or its constraints make it as large as its superview, or as that one's safe area.
    package var fillsSuperview: Bool {
        guard let superview, transform == .identity else { return false }
        guard !translatesAutoresizingMaskIntoConstraints else {
            let follows = autoresizingMask.isSuperset(of: [.flexibleWidth, .flexibleHeight])
            return (follows || isFrameKnown && superview.isFrameKnown) && !storedFrame.isEmpty
                && storedFrame.contains(CGRect(origin: .zero, size: superview.storedFrame.size))
        }
        let shared = Set(
            [superview, superview.safeAreaLayoutGuide].flatMap { (area: NSObject) in
                superview.constraints.compactMap { $0.attribute(joining: self, to: area) }
            })
        // Any two of an axis's attributes decide the rest.
        let axes: [[Set<NSLayoutConstraint.Attribute>]] = [
            [[.top], [.bottom], [.centerY], [.height]],
            [[.leading, .left], [.trailing, .right], [.centerX], [.width]],
        ]
        return axes.allSatisfy { axis in axis.count { !$0.isDisjoint(with: shared) } >= 2 }
    }

    /// Whether this is a view with text that a user could not see, because its frame is empty and Auto Layout does not
    /// size it.
    package var hasNoSize: Bool {
        isFrameKnown && storedFrame.isEmpty && translatesAutoresizingMaskIntoConstraints
            && (self is UILabel || self is UIButton || self is any TextInput)
    }

    /// Marks an empty frame as unknown, for a view that UIKit would size itself.
    func leaveSizeToLayout() { if storedFrame.isEmpty { place(at: storedFrame, isKnown: false) } }

    func layOutTree() {
        if needsConstraints {
            needsConstraints = false
            if let controller { controller.updateViewConstraints() } else { updateConstraints() }
        }
        if window != nil { controller?.deliverIsAppearing() }
        if needsLayout {
            needsLayout = false
            controller?.viewWillLayoutSubviews()
            controller?.layOutChildren()
            for subview in subviews where !subview.translatesAutoresizingMaskIntoConstraints {
                subview.place(at: subview.storedFrame, isKnown: false)
            }
            layoutSubviews()
            controller?.viewDidLayoutSubviews()
        }
        for subview in subviews { subview.layOutTree() }
    }

    /// Applies the autoresizing mask. The frame stays known only if at most one part of each axis is flexible, because
    /// UIKit does not document how several parts share a change.
    private func autoresize(by growth: CGSize, isKnown: Bool) {
        let mask = autoresizingMask
        let isFixed = mask.isSubset(of: [.flexibleRightMargin, .flexibleBottomMargin])
        guard translatesAutoresizingMaskIntoConstraints, !isFixed else { return }
        var frame = storedFrame
        if mask.contains(.flexibleWidth) {
            frame.size.width += growth.width
        } else if mask.contains(.flexibleLeftMargin) {
            frame.origin.x += growth.width
        }
        if mask.contains(.flexibleHeight) {
            frame.size.height += growth.height
        } else if mask.contains(.flexibleTopMargin) {
            frame.origin.y += growth.height
        }
        let isExact = (mask.rawValue & 0b111).nonzeroBitCount < 2 && (mask.rawValue >> 3).nonzeroBitCount < 2
        place(at: frame, isKnown: isFrameKnown && isKnown && isExact)
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UIView {
    public func addConstraint(_ constraint: NSLayoutConstraint) { constraint.install(in: self) }
    public func addConstraints(_ constraints: [NSLayoutConstraint]) { for each in constraints { addConstraint(each) } }
    public func removeConstraint(_ constraint: NSLayoutConstraint) { removeConstraints([constraint]) }
    public func removeConstraints(_ constraints: [NSLayoutConstraint]) {
        NSLayoutConstraint.deactivate(constraints.filter(self.constraints.contains))
    }

    public func addLayoutGuide(_ layoutGuide: UILayoutGuide) {
        layoutGuide.owningView?.layoutGuides.removeAll { $0 === layoutGuide }
        layoutGuide.owningView = self
        layoutGuides.append(layoutGuide)
    }

    public func setContentHuggingPriority(_ priority: UILayoutPriority, for axis: NSLayoutConstraint.Axis) {
        huggingPriorities[axis] = priority
    }

    public func contentHuggingPriority(for axis: NSLayoutConstraint.Axis) -> UILayoutPriority {
        huggingPriorities[axis] ?? .defaultLow
    }

    public func setContentCompressionResistancePriority(_ priority: UILayoutPriority, for axis: NSLayoutConstraint.Axis)
    {
        resistancePriorities[axis] = priority
    }

    public func contentCompressionResistancePriority(for axis: NSLayoutConstraint.Axis) -> UILayoutPriority {
        resistancePriorities[axis] ?? .defaultHigh
    }

    public var directionalLayoutMargins: NSDirectionalEdgeInsets {
        get {
            let margins = layoutMargins
            return .init(top: margins.top, leading: margins.left, bottom: margins.bottom, trailing: margins.right)
        }
        set {
            layoutMargins = .init(
                top: newValue.top, left: newValue.leading, bottom: newValue.bottom, right: newValue.trailing)
        }
    }
}
