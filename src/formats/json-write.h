/* The one way in which JSON is written: as a tree of JSON-GLib's values, which is then printed.
 * Members keep the order in which they were added. */
#pragma once

#include <json-glib/json-glib.h>

/* These four add an empty member or element, and return it borrowed. */
static inline JsonObject *
dye_json_add_object (JsonObject *parent, const char *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (parent, name, object);
  return object;
}

static inline JsonArray *
dye_json_add_list (JsonObject *parent, const char *name)
{
  JsonArray *list = json_array_new ();

  json_object_set_array_member (parent, name, list);
  return list;
}

static inline JsonObject *
dye_json_append_object (JsonArray *list)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (list, object);
  return object;
}

static inline JsonArray *
dye_json_append_list (JsonArray *list)
{
  JsonArray *inner = json_array_new ();

  json_array_add_array_element (list, inner);
  return inner;
}

/* Adds a list of @count ints. They may also be guints that an int can hold. */
void dye_json_add_numbers (JsonObject *parent, const char *name, const void *numbers, guint count);
/* Appends such a list to @list, as one element. */
void dye_json_append_numbers (JsonArray *list, const void *numbers, guint count);

/* Adds a list of the @count strings that the array @strings points to. */
void dye_json_add_strings (JsonObject *parent, const char *name, const void *strings, guint count);

/* Sets a member to @text, and frees that. */
static inline void
dye_json_take_text (JsonObject *parent, const char *name, char *text)
{
  json_object_set_string_member (parent, name, text);
  g_free (text);
}

/* The text of a file, for people to read and compare: a line for each member, but a list of
 * numbers or strings on one line. Names come from files, so bytes that are not UTF-8 are mended. */
char *dye_json_print (JsonObject *root);
char *dye_json_print_list (JsonArray *root);

/* The same without any white space, for programs alone. */
char *dye_json_print_compact (JsonObject *root);
