/// A ``ValidatedField`` of any value, as forms and other fields see it.
@MainActor
protocol FormField: AnyObject {
    var validation: Validation { get }
    var dependents: [WeakField] { get set }

    func touch()
    func reset()
    func stageValidation()
    func publish()
}

/// A rule holds the field that it reads, so the way back is weak.
struct WeakField {
    weak var field: (any FormField)?
}
