#if !canImport(Darwin)
import RunnelHeadlessUIKit

extension HeadlessScreen {
    /// Taps a button, a row, a segment, a tab, a bar's item, an alert's button or a view with a tap recogniser.
    ///
    /// - Parameters:
    ///   - name: What to tap. The back button is "Back".
    ///   - neighbour: If several things have the name, as with a button in each row, the name of something beside the
    ///     one to tap.
    public func tap(_ name: String, near neighbour: String? = nil) throws {
        try choose(name, near: neighbour, for: "tap", obstacle: obstacle, target: \.tap)()
    }

    /// Taps a field unless it is being edited, and types at its end, one character at a time. "\n" is Return.
    public func type(_ text: String, into name: String) throws {
        let input = try focus(name)
        for character in text {
            guard input.isFirstResponder else {
                throw refusal("type into \(name.debugDescription)", "it lost the focus before the text ended")
            }
            guard character != "\n" || input.keyboardType.hasReturnKey else {
                throw refusal("type into \(name.debugDescription)", "its keyboard has no Return key")
            }
            input.userDidType(character)
        }
    }

    /// Taps a field unless it is being edited, and deletes all its text.
    public func clear(_ name: String) throws { try focus(name).userDidDeleteAll() }

    /// Drags a slider's thumb.
    public func slide(_ name: String, to value: Float) throws {
        try choose(name, for: "slide", obstacle: obstacle, target: { $0.nearest(UISlider.self) }).userDidSlide(
            to: value)
    }

    // MARK: Scrolling

    /// Scrolls down, and then up, until something with this name is shown.
    public func scroll(to name: String) throws {
        if shows(name) { return }
        let action = "scroll to \(name.debugDescription)"
        for view in try scrollViews(for: action) {
            for screens: CGFloat in [0.9, -0.9] {
                while view.drag(byScreens: screens) {
                    if shows(name) { return }
                }
            }
        }
        throw refusal(action, "nothing has that name")
    }

    /// Scrolls the first list down by some screenfuls, or up if the number is negative. `.infinity` goes to its end.
    public func scroll(byScreens screens: Double) throws {
        _ = try scrollViews(for: "scroll").contains { $0.drag(byScreens: CGFloat(screens)) }
    }

    /// Pulls down the list that has a refresh control.
    public func pullToRefresh() throws {
        guard let view = try scrollViews(for: "pull").first(where: { $0.refreshControl != nil }) else {
            throw refusal("pull", "nothing has a refresh control")
        }
        view.pull()
    }

    // MARK: Swiping

    /// Swipes a row aside, and taps one of the buttons behind it.
    public func swipe(_ row: String, andTap title: String) throws {
        let buttons = try choose(row, for: "swipe", obstacle: obstacle, target: \.swipe)()
        guard buttons.first(where: { $0.title == title })?.tap() == true else {
            throw refusal("swipe \(row.debugDescription)", "it has no button named \(title.debugDescription)")
        }
    }

    /// Begins to drag the top page away from the screen's edge. A transition under way jumps to its end first.
    ///
    ///     try screen.swipeBack().finish()
    public func swipeBack() throws -> Swipe {
        try interrupt(for: "swipe back")
        guard let stack = window.frontStacks.last(where: { $0.viewControllers.count > 1 }) else {
            throw refusal("swipe back", "there is no page to go back to")
        }
        return Swipe(stack.beginSwipe())
    }

    /// Begins to drag the front sheet down. A transition under way jumps to its end first.
    public func swipeSheetDown() throws -> Swipe {
        try interrupt(for: "swipe down")
        guard let sheet = window.presentations.last, sheet.isSheet else {
            throw refusal("swipe down", "no sheet is in front")
        }
        return Swipe(sheet.beginSwipe())
    }

    /// A finger that is dragging a page or a sheet. The app goes on running while it is held.
    @MainActor
    public struct Swipe {
        private let transition: Transition?

        fileprivate init(_ transition: Transition?) { self.transition = transition }

        /// Whether anything moved. An app may refuse a swipe, and then ending it does nothing.
        public var didBegin: Bool { transition != nil }

        /// Lets go far enough for the page or the sheet to leave.
        public func finish() { transition?.release(cancelling: false) }

        /// Lets go early, so that the page or the sheet comes back.
        public func cancel() { transition?.release(cancelling: true) }
    }

    // MARK: What stands in the way

    private static let inTransition: String = "a transition is under way, so call `await settle()` first"

    private func obstacle(to place: Place) -> String? { transitions.isEmpty ? place.obstacle : Self.inTransition }

    private func focus(_ name: String) throws -> any TextInput {
        let input = try choose(name, for: "type into", obstacle: obstacle, target: \.input)
        guard input.isFirstResponder || input.becomeFirstResponder() else {
            throw refusal("type into \(name.debugDescription)", "it does not take the focus")
        }
        return input
    }

    private func scrollViews(for action: String) throws -> [UIScrollView] {
        let all = places().filter { ($0.element.view as? UIScrollView)?.isScrollEnabled == true }
        let free = all.filter { obstacle(to: $0) == nil }.compactMap { $0.element.view as? UIScrollView }
        guard !free.isEmpty else { throw refusal(action, all.last.flatMap(obstacle) ?? "nothing scrolls") }
        return free
    }

    private func interrupt(for action: String) throws {
        guard !transitions.contains(where: \.isInteractive) else { throw refusal(action, "another swipe is held") }
        while let transition = transitions.first { transition.finish() }
    }
}
#endif
