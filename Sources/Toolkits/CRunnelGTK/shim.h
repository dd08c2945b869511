#include <gtk/gtk.h>

// Swift imports neither function-like macros nor variadic functions. These stand in for the few that RunnelGTK needs.

static inline GType runnel_type_boolean(void) { return G_TYPE_BOOLEAN; }
static inline GType runnel_type_int64(void) { return G_TYPE_INT64; }
static inline GType runnel_type_double(void) { return G_TYPE_DOUBLE; }
static inline GType runnel_type_string(void) { return G_TYPE_STRING; }
static inline GType runnel_type_object(void) { return G_TYPE_OBJECT; }

static inline GType runnel_type_of(gpointer object) { return G_OBJECT_TYPE(object); }

static inline GParamSpec *runnel_find_property(gpointer object, const char *name) {
    return g_object_class_find_property(G_OBJECT_GET_CLASS(object), name);
}

static inline void runnel_set_accessible_label(GtkAccessible *accessible, const char *label) {
    gtk_accessible_update_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}
