/// A ``ValidatedField`` of any value, as a form sees it.
@MainActor
protocol FormField: AnyObject {
    var published: PublishedState { get }

    func touch()
    func reset()
}
