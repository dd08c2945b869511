/// An `.xctestplan`.
struct PlanFile: Decodable {
    struct Options: Decodable {
        struct Variable: Decodable {
            let key: String
            let value: String?
            let enabled: Bool?
        }

        let environmentVariableEntries: [Variable]?
    }

    struct Configuration: Decodable { let options: Options? }

    struct Entry: Decodable {
        struct Reference: Decodable { let name: String }

        let target: Reference
        let enabled: Bool?
        let selectedTests: Tests?
        let skippedTests: Tests?
    }

    /// Xcode writes a list of names for XCTest alone, and a tree once Swift Testing is among them.
    struct Tests: Decodable {
        private struct Tree: Decodable {
            let name: String?
            let suites: [Tree]?
            let xctestClasses: [Tree]?
            let testFunctions: [String]?
            let xctestMethods: [String]?

            var names: [String] {
                let inner =
                    (testFunctions ?? []) + (xctestMethods ?? [])
                    + ((suites ?? []) + (xctestClasses ?? [])).flatMap(\.names)
                return name.map { name in inner.isEmpty ? [name] : inner.map { name + "/" + $0 } } ?? inner
            }
        }

        let names: [String]

        init(from decoder: any Decoder) throws {
            names = try (try? [String](from: decoder)) ?? Tree(from: decoder).names
        }
    }

    let defaultOptions: Options?
    let configurations: [Configuration]?
    let testTargets: [Entry]

    /// The environment of the plan's first configuration.
    var environment: [String: String] {
        let variables = [defaultOptions, configurations?.first?.options].flatMap {
            $0?.environmentVariableEntries ?? []
        }
        return Dictionary(variables.filter { $0.enabled != false }.map { ($0.key, $0.value ?? "") }) { $1 }
    }
}
