/// The logic of a ``FormState``. It keeps counts, so an edit costs the same in a form of any size. Its events are the
/// edits, and it makes no requests.
struct FormMachine: StateMachine {
    typealias Reply = Never
    typealias Event = Void

    private(set) var fieldCount: Int = 0
    private var validCount: Int = 0
    private var pendingCount: Int = 0

    var isValid: Bool { validCount == fieldCount }
    var isPending: Bool { pendingCount > 0 }

    mutating func addField(_ validation: Validation) -> [Action] {
        fieldCount += 1
        count(validation, by: 1)
        return []
    }

    mutating func replace(_ old: Validation, with new: Validation) -> [Action] {
        count(old, by: -1)
        count(new, by: 1)
        return []
    }

    func receive(_ news: RequestNews<Never>) -> [StateAction<Never, Void>] { [] }

    private mutating func count(_ validation: Validation, by amount: Int) {
        if validation == .valid { validCount += amount }
        if validation == .pending { pendingCount += amount }
    }
}
