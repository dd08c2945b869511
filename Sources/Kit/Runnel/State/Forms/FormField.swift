/// A ``ValidatedField`` of any value, as a form sees it.
@MainActor
protocol FormField: AnyObject {
    var published: PublishedState { get }

    func touch()
    func reset()
    func markSaved()
}

/// What a form counts about one of its fields.
struct FieldStatus: Equatable {
    var validation: Validation = .valid
    var isDirty: Bool = false
}
