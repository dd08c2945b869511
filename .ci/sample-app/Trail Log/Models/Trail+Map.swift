import MapKit

extension Trail: Comparable {
    static func < (lhs: Trail, rhs: Trail) -> Bool { lhs.metres < rhs.metres }

    var span: MKCoordinateSpan { MKCoordinateSpan(latitudeDelta: Double(metres) / 111_000, longitudeDelta: 0.1) }
}
