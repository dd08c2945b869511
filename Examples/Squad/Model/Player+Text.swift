extension Player {
    /// A line of the detail screen.
    public struct Detail: Identifiable, Equatable, Sendable {
        public let label: String
        public let value: String

        public var id: String { label }
    }

    private static let unknown: String = "–"

    /// The shirt number, for a row.
    public var numberText: String { number.map(String.init) ?? Self.unknown }

    /// The position, for a row.
    public var positionText: String { position?.title ?? Self.unknown }

    /// Every field but the name, which heads the detail screen.
    public var details: [Detail] {
        let figure: (Double) -> String = { Int(exactly: $0).map(String.init) ?? String($0) }
        let fields: KeyValuePairs<String, String?> = [
            "Number": numberText,
            "Position": positionText,
            "Country": country,
            "Birth date": birthDate,
            "Height": height.map { figure($0) + " cm" },
            "Weight": weight.map { figure($0) + " kg" },
            "Matches": matches.map(String.init),
            "Goals": goals.map(String.init),
            "Academy": isFromAcademy.map { $0 ? "Yes" : "No" },
            "ID": id.given,
            "Picture": imageAddress.map { $0.hasPrefix("data:") ? "Embedded" : $0 },
        ]
        return fields.map { Detail(label: $0.key, value: $0.value ?? Self.unknown) }
    }
}
