@_exported import Runnel

#if GTK
@_exported import CRunnelGTK
#endif
