/// Queues a driver's ``RowChange``s while its view is busy, and then makes them as splices or as batches.
///
/// It hides the type of a row from the driver, whose elements may be sections.
@MainActor
@usableFromInline
protocol RowEditor<Element>: AnyObject {
    associatedtype Element
    associatedtype Row

    /// Never holds a reload.
    var waiting: [RowChange<Row>] { get set }
    /// An empty array of changes still counts as an update, as a snapshot with no changes does.
    var hasWaiting: Bool { get set }

    /// Changes the contents and the view, and keeps the countdown waiting while the view is busy.
    func makeWaiting(in contents: ListContents<Element>, finish: Countdown)
}

extension RowEditor {
    /// Adds changes to those that wait. Returns the rows of their last reload, which supersedes all before it.
    @inlinable
    func add(_ changes: [RowChange<Row>]) -> [Row]? {
        for index in changes.indices.reversed() {
            guard case .reload(let rows) = changes[index] else { continue }
            waiting = Array(changes[(index + 1)...])
            hasWaiting = !waiting.isEmpty
            return rows
        }
        if hasWaiting { waiting += changes } else { (waiting, hasWaiting) = (changes, true) }
        return nil
    }

    func discardWaiting() {
        (waiting, hasWaiting) = ([], false)
    }

    @inlinable
    func takeWaiting() -> [RowChange<Row>] {
        defer { (waiting, hasWaiting) = ([], false) }
        return waiting
    }
}
