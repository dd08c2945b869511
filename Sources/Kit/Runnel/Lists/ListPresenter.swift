/// One way of telling a view about changes. ``ListDriver`` decides when, and this decides how.
///
/// The driver owns it, and it has no state. Only `plan` may run off the main actor.
@MainActor
protocol ListPresenter<Element>: Sendable {
    associatedtype Element: Sendable
    associatedtype Plan: Sendable

    /// Whether the view can take changes now, rather than a reload.
    var takesChanges: Bool { get }

    /// The way from `old` to `new`, or `nil` if it takes more than `limit` changes.
    nonisolated func plan(from old: [Element], to new: [Element], limit: Int) -> Plan?

    /// Leaves `contents` at `new`, and keeps `finish` waiting for as long as the view is busy.
    func perform(_ plan: Plan, to new: [Element], contents: ListContents<Element>, finish: Countdown)

    /// Like ``perform(_:to:contents:finish:)``, in one step.
    func reload(_ new: [Element], contents: ListContents<Element>, finish: Countdown)
}
