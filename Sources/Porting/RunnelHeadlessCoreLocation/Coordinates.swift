// swift-format-ignore-file: AlwaysUseLowerCamelCase

// Core Location's value types. Nothing here finds a location or measures a distance.
@_exported import Foundation

/// Degrees of latitude or longitude.
public typealias CLLocationDegrees = Double
/// Metres.
public typealias CLLocationDistance = Double
/// Metres of uncertainty.
public typealias CLLocationAccuracy = Double
/// Degrees from true north.
public typealias CLLocationDirection = Double
/// Metres a second.
public typealias CLLocationSpeed = Double

/// A place on the globe. As on Apple platforms, it is not `Equatable`.
public struct CLLocationCoordinate2D: Sendable {
    /// Degrees north of the equator.
    public var latitude: CLLocationDegrees
    /// Degrees east of the prime meridian.
    public var longitude: CLLocationDegrees

    /// Makes a coordinate, which need not be valid.
    public init(latitude: CLLocationDegrees, longitude: CLLocationDegrees) {
        self.latitude = latitude
        self.longitude = longitude
    }

    /// Makes the coordinate whose degrees are both zero.
    public init() { self.init(latitude: 0, longitude: 0) }
}

/// A coordinate that is not valid.
public let kCLLocationCoordinate2DInvalid: CLLocationCoordinate2D = CLLocationCoordinate2DMake(-180, -180)

/// Makes a coordinate.
public func CLLocationCoordinate2DMake(_ latitude: CLLocationDegrees, _ longitude: CLLocationDegrees)
    -> CLLocationCoordinate2D
{
    CLLocationCoordinate2D(latitude: latitude, longitude: longitude)
}

/// Whether the latitude is within 90 degrees of zero, and the longitude within 180.
public func CLLocationCoordinate2DIsValid(_ coord: CLLocationCoordinate2D) -> Bool {
    abs(coord.latitude) <= 90 && abs(coord.longitude) <= 180
}
