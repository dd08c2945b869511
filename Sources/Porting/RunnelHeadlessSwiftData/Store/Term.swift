import Foundation
import RunnelHeadlessFoundation

/// One node of a predicate.
struct Term {
    enum Kind {
        case variable, constant, null, plain, negation, unwrapping, condition, chain, search
        /// `||`, which one true operand decides, or `&&`.
        case junction(decidedBy: Bool)
        case member(AnyKeyPath, isSize: Bool)
        case comparison(isInequality: Bool)
        case unknown(String)
    }

    let kind: Kind
    let type: ValueType
    let operands: [Term]
    /// Whether it depends on the model. Anything else is worked out before the store sees it.
    let readsRow: Bool
    private let expression: any PredicateExpression

    init<Expression: PredicateExpression>(_ expression: Expression) {
        let parts = (expression as? any Translatable)?.parts
        kind = parts?.kind ?? .unknown(String("\(Expression.self)".prefix { $0 != "<" }))
        self.expression = expression
        type = ValueType(Expression.Output.self)
        operands = parts?.operands.map { Term($0) } ?? []
        readsRow =
            switch kind {
            case .variable, .unknown: true
            default: operands.contains(where: \.readsRow)
            }
    }

    /// Its value, if it does not depend on the model.
    var value: Any? { readsRow ? nil : try? expression.evaluate(PredicateBindings()) }
    var isChain: Bool { if case .chain = kind { readsRow } else { false } }
    var isNull: Bool { if case .null = kind { true } else { false } }
    var isProperty: Bool { if case .member = kind { readsRow } else { false } }
    var isEmptinessOfRelationship: Bool { isProperty && type.base == Bool.self && operands[0].type.isToMany }
}

/// An expression that a device can translate to SQL.
private protocol Translatable {
    typealias Parts = (kind: Term.Kind, operands: [any PredicateExpression])

    var parts: Parts { get }
}

extension PredicateExpressions.KeyPath: Translatable {
    fileprivate var parts: Parts {
        (.member(keyPath, isSize: kind == .collectionCount || kind == .collectionIsEmpty), [root])
    }
}
extension PredicateExpressions.Variable: Translatable { fileprivate var parts: Parts { (.variable, []) } }
extension PredicateExpressions.Value: Translatable { fileprivate var parts: Parts { (.constant, []) } }
extension PredicateExpressions.NilLiteral: Translatable { fileprivate var parts: Parts { (.null, []) } }
extension PredicateExpressions.Conjunction: Translatable {
    fileprivate var parts: Parts { (.junction(decidedBy: false), [lhs, rhs]) }
}
extension PredicateExpressions.Disjunction: Translatable {
    fileprivate var parts: Parts { (.junction(decidedBy: true), [lhs, rhs]) }
}
extension PredicateExpressions.Negation: Translatable { fileprivate var parts: Parts { (.negation, [wrapped]) } }
extension PredicateExpressions.Equal: Translatable {
    fileprivate var parts: Parts { (.comparison(isInequality: false), [lhs, rhs]) }
}
extension PredicateExpressions.NotEqual: Translatable {
    fileprivate var parts: Parts { (.comparison(isInequality: true), [lhs, rhs]) }
}
extension PredicateExpressions.Comparison: Translatable {
    fileprivate var parts: Parts { (.comparison(isInequality: false), [lhs, rhs]) }
}
extension PredicateExpressions.Arithmetic: Translatable { fileprivate var parts: Parts { (.plain, [lhs, rhs]) } }
extension PredicateExpressions.FloatDivision: Translatable { fileprivate var parts: Parts { (.plain, [lhs, rhs]) } }
extension PredicateExpressions.Range: Translatable { fileprivate var parts: Parts { (.plain, [lower, upper]) } }
extension PredicateExpressions.ClosedRange: Translatable { fileprivate var parts: Parts { (.plain, [lower, upper]) } }
extension PredicateExpressions.RangeExpressionContains: Translatable {
    fileprivate var parts: Parts { (.plain, [range, element]) }
}
extension PredicateExpressions.OptionalFlatMap: Translatable {
    fileprivate var parts: Parts { (.chain, [wrapped, transform]) }
}
extension PredicateExpressions.NilCoalesce: Translatable { fileprivate var parts: Parts { (.unwrapping, [lhs, rhs]) } }
extension PredicateExpressions.ForcedUnwrap: Translatable { fileprivate var parts: Parts { (.unwrapping, [inner]) } }
extension PredicateExpressions.Conditional: Translatable {
    fileprivate var parts: Parts { (.condition, [test, trueBranch, falseBranch]) }
}
extension PredicateExpressions.SequenceContains: Translatable {
    fileprivate var parts: Parts { (.search, [sequence, element]) }
}
extension PredicateExpressions.SequenceContainsWhere: Translatable {
    fileprivate var parts: Parts { (.search, [sequence, test]) }
}
extension PredicateExpressions.SequenceAllSatisfy: Translatable {
    fileprivate var parts: Parts { (.search, [sequence, test]) }
}
extension PredicateExpressions.Filter: Translatable { fileprivate var parts: Parts { (.search, [sequence, filter]) } }
extension PredicateExpressions.SequenceStartsWith: Translatable {
    fileprivate var parts: Parts { (.search, [base, prefix]) }
}
extension PredicateExpressions.CollectionContainsCollection: Translatable {
    fileprivate var parts: Parts { (.search, [base, other]) }
}
extension PredicateExpressions.RunnelStringTest: Translatable {
    fileprivate var parts: Parts { (.plain, [root, other]) }
}
