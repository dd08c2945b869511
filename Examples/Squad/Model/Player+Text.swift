import Foundation

extension Player {
    /// A line of the detail screen.
    package struct Detail: Identifiable, Equatable, Sendable {
        package let label: String
        package let value: String

        package var id: String { label }
    }

    private static let unknown: String = "–"

    /// The shirt number, for a row.
    package var numberText: String { number.map(String.init) ?? Self.unknown }

    /// The position, for a row.
    package var positionText: String { position?.title ?? Self.unknown }

    /// Every field but the name, which heads the detail screen.
    package var details: [Detail] {
        let fields: KeyValuePairs<String, String?> = [
            "Number": numberText,
            "Position": positionText,
            "Country": country,
            "Birth date": birthDate,
            "Height": height.map { Self.text($0, unit: "cm") },
            "Weight": weight.map { Self.text($0, unit: "kg") },
            "Matches": matches.map(String.init),
            "Goals": goals.map(String.init),
            "Academy": isFromAcademy.map { $0 ? "Yes" : "No" },
            "ID": id.given,
            "Picture": imageAddress.map { $0.hasPrefix("data:") ? "Embedded" : $0 },
        ]
        return fields.map { Detail(label: $0.key, value: $0.value ?? Self.unknown) }
    }

    private static func text(_ amount: Double, unit: String) -> String {
        "\(Int(exactly: amount).map(String.init) ?? String(amount)) \(unit)"
    }
}
