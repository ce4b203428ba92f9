/* Lists of hexadecimal colours: Lospec's .hex and Paint.NET's .txt. They differ only in whether
 * eight digits are RRGGBBAA or AARRGGBB, so they are told apart here. */
#include "base/names.h"
#include "formats/palette/text.h"

#define SEPARATORS " \t,\"'"
#define PAINT_NET_ENTRIES 96

/* Fewer colours than this may well agree in their red or blue by chance. */
#define ENOUGH_TO_JUDGE 4

typedef enum
{
  ALPHA_UNKNOWN,
  ALPHA_FIRST,
  ALPHA_LAST,
} AlphaPlace;

/* What a file holds, before the place of alpha is settled. */
typedef struct
{
  GArray *words; /* of Word */
  gboolean has_hash;
  gboolean has_comment; /* it has a comment in the form that Paint.NET writes */
  gboolean names_paint_net;
} Listing;

typedef struct
{
  DyeColor color; /* read as RRGGBBAA */
  gboolean has_eight_digits;
} Word;

static void
listing_clear (Listing *listing)
{
  g_clear_pointer (&listing->words, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Listing, listing_clear)

static gboolean
parse_word (const char *text, Word *word)
{
  const gboolean has_hash = text[0] == '#';
  const char *digits = g_ascii_strncasecmp (text, "0x", 2) == 0 ? text + 2 : text + has_hash;

  /* Three or four bare digits are more likely a file cut short than a colour. */
  word->has_eight_digits = strlen (digits) == 8;
  return digits[0] != '#' && (has_hash || strlen (digits) >= 6)
         && dye_color_parse (digits, &word->color);
}

/* A ";" after a colour starts a comment, unless another colour follows it. */
static gboolean
scan_line (const char *line, guint index, Listing *listing, GError **error)
{
  for (const char *at = line; *at != '\0';)
    {
      const gsize gap = strspn (at, SEPARATORS ";");
      const gsize length = strcspn (at + gap, SEPARATORS ";");
      g_autofree char *text = g_strndup (at + gap, length);
      Word word;

      if (parse_word (text, &word))
        g_array_append_val (listing->words, word);
      else if (length == 0 || memchr (at, ';', gap) != NULL || g_str_equal (text, "#")
               || g_str_has_prefix (text, "//"))
        break;
      else
        return dye_palette_text_fail (
            index, text, _ ("A colour here is six or eight hexadecimal digits."), error);
      listing->has_hash |= text[0] == '#';
      at += gap + length;
    }
  return TRUE;
}

static gboolean
scan (const DyePaletteReader *reader, Listing *listing, GError **error)
{
  g_auto (GStrv) lines = dye_palette_text_lines (reader, error);

  listing->words = g_array_new (FALSE, FALSE, sizeof (Word));
  for (guint i = 0; lines != NULL && lines[i] != NULL; i++)
    if (lines[i][0] == ';')
      {
        g_autofree char *comment = g_ascii_strdown (lines[i], -1);

        listing->has_comment = TRUE;
        listing->names_paint_net |= strstr (comment, "paint.net") != NULL;
      }
    else if (!scan_line (lines[i], i, listing, error))
      return FALSE;
  return lines != NULL;
}

/* The end at which all the colours agree, while the other end varies, holds their alpha. */
static AlphaPlace
judge_by_values (const GArray *words)
{
  const Word *first = (const Word *) (const void *) words->data;
  gboolean start_varies = FALSE;
  gboolean end_varies = FALSE;

  for (guint i = 0; i < words->len; i++)
    {
      start_varies |= first[i].color.r != first->color.r;
      end_varies |= first[i].color.a != first->color.a;
    }
  if (start_varies == end_varies)
    return ALPHA_UNKNOWN;

  const guint8 alpha = start_varies ? first->color.a : first->color.r;
  if (alpha == 0 || (alpha < 255 && words->len < ENOUGH_TO_JUDGE))
    return ALPHA_UNKNOWN;
  return start_varies ? ALPHA_LAST : ALPHA_FIRST;
}

static AlphaPlace
place_alpha (const DyePaletteReader *reader, const Listing *listing)
{
  gboolean has_eight_digits = FALSE;

  for (guint i = 0; i < listing->words->len; i++)
    has_eight_digits |= g_array_index (listing->words, Word, i).has_eight_digits;

  if (listing->names_paint_net)
    return ALPHA_FIRST;
  if (!has_eight_digits || listing->has_hash || dye_path_has_extension (reader->path, ".hex"))
    return ALPHA_LAST;
  if (listing->has_comment)
    return ALPHA_FIRST;

  const AlphaPlace place = judge_by_values (listing->words);
  return place == ALPHA_UNKNOWN && dye_path_has_extension (reader->path, ".txt") ? ALPHA_FIRST
                                                                                 : place;
}

/* A file that goes wrong after its first colour is taken too, for the sake of the error. */
static gboolean
recognizes_paint_net (const DyePaletteReader *reader)
{
  g_auto (Listing) listing = { 0 };

  scan (reader, &listing, NULL);
  return listing.words->len > 0 && place_alpha (reader, &listing) == ALPHA_FIRST;
}

static gboolean
recognizes_hex (const DyePaletteReader *reader)
{
  g_auto (Listing) listing = { 0 };

  scan (reader, &listing, NULL);
  return listing.words->len > 0;
}

static gboolean
read_hex (DyePaletteReader *reader, GError **error)
{
  g_auto (Listing) listing = { 0 };
  DyeRamp *ramp = dye_palette_add_ramp (reader, NULL);

  if (!scan (reader, &listing, error))
    return FALSE;
  if (reader->options->format == NULL && place_alpha (reader, &listing) == ALPHA_UNKNOWN)
    return dye_fail (error, _ ("Its eight digits could be RRGGBBAA or AARRGGBB. Name the file .hex "
                               "for the first, or .txt for the second, as Paint.NET does."));
  for (guint i = 0; i < listing.words->len; i++)
    dye_ramp_append (ramp, g_array_index (listing.words, Word, i).color);
  return TRUE;
}

static gboolean
read_paint_net (DyePaletteReader *reader, GError **error)
{
  g_auto (Listing) listing = { 0 };
  DyeRamp *ramp = dye_palette_add_ramp (reader, NULL);
  guint n_long = 0;

  if (!scan (reader, &listing, error))
    return FALSE;
  for (guint i = 0; i < listing.words->len; i++)
    {
      const Word word = g_array_index (listing.words, Word, i);
      const DyeColor turned = { word.color.g, word.color.b, word.color.a, word.color.r };

      if (!word.has_eight_digits && i > 0 && n_long == i && i + 1 == listing.words->len)
        return dye_fail (error, _ ("The last colour has fewer than the eight digits of the others. "
                                   "The file may be cut short."));
      n_long += word.has_eight_digits;
      dye_ramp_append (ramp, word.has_eight_digits ? turned : word.color);
    }
  return TRUE;
}

static gboolean
write_hex (const DyePaletteWriter *writer, G_GNUC_UNUSED GError **error)
{
  /* Under another name, only the "#" says that alpha comes last. */
  const gboolean needs_hash = writer->has_alpha && !dye_path_has_extension (writer->path, ".hex");

  for (guint i = 0; i < writer->colors->length; i++)
    {
      const DyeColor color = writer->colors->entries[i].color;

      g_string_append_printf (writer->out, "%s%s%s\n", needs_hash ? "#" : "",
                              dye_color_name (color).text + 1,
                              writer->has_alpha && color.a == 255 ? "ff" : "");
    }
  return TRUE;
}

static gboolean
write_paint_net (const DyePaletteWriter *writer, G_GNUC_UNUSED GError **error)
{
  g_string_append_printf (writer->out, "; paint.net Palette File\r\n; Name: %s\r\n", writer->title);
  for (guint i = 0; i < writer->colors->length; i++)
    {
      const DyeColor color = writer->colors->entries[i].color;

      g_string_append_printf (writer->out, "%02X%02X%02X%02X\r\n", color.a, color.r, color.g,
                              color.b);
    }
  if (writer->colors->length > PAINT_NET_ENTRIES)
    dye_warn (writer->options->reporter,
              _ ("%s: All %u entries are written, but Paint.NET reads only the first %d."),
              writer->path, writer->colors->length, PAINT_NET_ENTRIES);
  return TRUE;
}

const DyePaletteFormat dye_palette_hex = {
  .name = "hex",
  .label = "Lospec (.hex)",
  .extensions = { ".hex", ".txt" },
  .holds_alpha = TRUE,
  .recognizes = recognizes_hex,
  .read = read_hex,
  .write = write_hex,
};

const DyePaletteFormat dye_palette_paint_net = {
  .name = "paintnet",
  .label = "Paint.NET (.txt)",
  .extensions = { ".txt" },
  .holds_alpha = TRUE,
  .recognizes = recognizes_paint_net,
  .read = read_paint_net,
  .write = write_paint_net,
};
