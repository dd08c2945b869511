import Foundation
import RunnelPortRuntime

/// Finds what Swift can evaluate in a predicate but a device, which turns it into SQL, may not.
struct PredicateCheck {
    enum Finding: Equatable {
        /// A device throws, or ends the app.
        case refused(String)
        /// A device's result depends on the version of iOS, or on SQL's rules for null.
        case doubtful(String)

        func report() {
            switch self {
            case .refused(let part): RunnelGap.trap("a #Predicate with \(part), which SwiftData's store cannot run")
            case .doubtful(let part): RunnelGap.qualify("a #Predicate with \(part) ran as Swift, and not as SQL")
            }
        }
    }

    private(set) var findings: [Finding] = []

    init(_ expression: any PredicateExpression) { check(Term(expression)) }

    /// Collects the findings of a term and its operands. `matters` is false in a part that is never evaluated because a
    /// captured value decides the result, as with an empty `text` in `text.isEmpty || $0.name.contains(text)`.
    private mutating func check(_ term: Term, isNegated: Bool = false, matters: Bool = true) {
        guard term.readsRow else { return }
        let operands = term.operands
        var matters = matters
        switch term.kind {
        case .variable, .constant, .null, .plain: break
        case .unknown(let name): findings.append(.refused(name))
        case .unwrapping: findings.append(.doubtful("??, if let or a forced unwrap"))
        case .junction(let decider): matters = matters && !operands.contains { $0.value as? Bool == decider }
        case .condition:
            if let test = operands[0].value as? Bool {
                check(operands[1], isNegated: isNegated, matters: matters && test)
                return check(operands[2], isNegated: isNegated, matters: matters && !test)
            }
            findings.append(.doubtful("a condition on the model"))
        case .negation: return check(operands[0], isNegated: !isNegated, matters: matters)
        case .member(let keyPath, let isSize): check(member: keyPath, of: operands[0].type, isSize: isSize)
        case .chain:
            if operands[0].type.isToMany {
                findings.append(.refused("an optional to-many relationship"))
            } else if operands[0].isChain {
                let part = "two optionals in one chain"
                findings.append(operands[0].type.model == nil ? .doubtful(part) : .refused(part))
            }
        case .comparison(let isInequality): check(comparisonOf: operands, excludes: isInequality != isNegated)
        case .search:
            if operands[0].isProperty, !operands[0].type.isToMany, operands[0].type.base != String.self {
                findings.append(.refused("a search in an array that is not a relationship"))
            } else if !operands[1].type.isScalar {
                findings.append(.refused("a search for a \(operands[1].type.base)"))
            } else if matters, operands[1].value as? String == "" {
                findings.append(.doubtful("a search for an empty string"))
            }
        }
        for operand in operands { check(operand, isNegated: isNegated, matters: matters) }
    }

    private mutating func check(member keyPath: AnyKeyPath, of root: ValueType, isSize: Bool) {
        if root.isToMany {
            if !isSize { findings.append(.refused("one element of a to-many relationship")) }
        } else if let entity = root.model?.runnelEntity {
            guard entity.property(at: keyPath)?.isEphemeral != false, !entity.identifiers.contains(keyPath) else {
                return
            }
            findings.append(.refused("a property of \(entity.name) that is not stored"))
        } else if root.base == String.self, isSize {
            findings.append(.doubtful("the length of a string"))
        } else if root.isScalar || root.base is any RawRepresentable.Type || root.base is any Collection.Type {
            findings.append(.refused("a member of \(root.base)"))
        } else {
            findings.append(.doubtful("a member of \(root.base)"))
        }
    }

    private mutating func check(comparisonOf operands: [Term], excludes: Bool) {
        if operands.contains(where: \.isNull) {
            if operands.contains(where: \.type.isToMany) { findings.append(.refused("a to-many relationship and nil")) }
        } else if let type = operands.first(where: { !$0.type.isScalar && $0.type.base != ComparisonResult.self })?.type
        {
            findings.append(.refused("a comparison of \(type.base)"))
        } else if operands.contains(where: \.isEmptinessOfRelationship) {
            findings.append(.refused("a comparison of isEmpty"))
        } else if excludes, operands.contains(where: { $0.readsRow && $0.type.isOptional }) {
            findings.append(.doubtful("!= on an optional"))
        }
    }
}
