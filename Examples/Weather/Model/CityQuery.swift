import Foundation
import ShowcaseSupport

/// What was typed, without the spacing that makes no difference to a search.
struct CityQuery: Equatable {
    static let lengthLimit: Int = 100

    private let name: String

    init(_ typed: String) {
        name = typed.singleSpaced.precomposedStringWithCanonicalMapping
    }

    var isEmpty: Bool { name.isEmpty }

    func validated() throws(WeatherFailure) -> String {
        guard name.unicodeScalars.count <= Self.lengthLimit else { throw .nameTooLong }
        return name
    }
}
