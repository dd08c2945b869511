@_exported import Observation
@_exported import RunnelNetworking

// Apple's Foundation names two things of Combine's, and no more. It also holds what Linux splits off.
@_exported import class FoundationXML.XMLParser
@_exported import protocol FoundationXML.XMLParserDelegate
@_exported import protocol RunnelEngine.ObservableObject
@_exported import struct RunnelEngine.Published
