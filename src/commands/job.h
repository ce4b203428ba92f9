/* One run of one command. */
#pragma once

#include "base/outputs.h"
#include "base/reporter.h"
#include "commands/command.h"
#include "commands/frames.h"
#include "image/document.h"

typedef struct DyeInput DyeInput;

/* A sprite to work on, opened only when its turn comes. Embedded in a host's own struct. */
struct DyeInput
{
  char *name;
  GStrv paths;          /* the files it is made of; empty for an image that is open in GIMP */
  char *below;          /* its folder below one that was searched, parted by "/"; or NULL */
  gboolean thread_safe; /* it may be opened and read on any thread */
  DyeDocument *(*open) (const DyeInput *input, GError **error);
  void (*free) (DyeInput *input);
};

/* An array that owns the inputs put into it. */
GPtrArray *dye_inputs_new (void);

struct DyeJob
{
  const DyeCommand *command;
  const DyeArguments *arguments; /* borrowed */
  DyeReporter *reporter;         /* borrowed; may be NULL */
  gboolean in_program;           /* the command line started it, not GIMP's menu or a script */
  GPtrArray *inputs;             /* of DyeInput */
  DyeOutputs *outputs;

  /* For standard output, or the procedure's result. It is kept when the command fails. */
  GString *report;

  DyeDocument *document;              /* the first input, once dye_job_document has opened it */
  struct DyePictureFile *frames_file; /* frames on their way into one file */
};

DyeJob *dye_job_new (const DyeCommand *command, const DyeArguments *arguments,
                     DyeReporter *reporter);

/* A job on a document that is already open, as in GIMP. */
DyeJob *dye_job_new_for_document (const DyeCommand *command, const DyeArguments *arguments,
                                  DyeDocument *document, DyeReporter *reporter);
void dye_job_free (DyeJob *job);

/* Checks that the arguments and the number of inputs suit the command. dye_job_run does so too. */
gboolean dye_job_check (const DyeJob *job, GError **error);

/* Runs the command. On success its files and its changes to the document are put in place; on
 * failure they are dropped. */
gboolean dye_job_run (DyeJob *job, GError **error);

/* For commands: the first input, which the job owns, and whose changes it commits. */
DyeDocument *dye_job_document (DyeJob *job, GError **error);

/* For commands: a new reference to input number @index. */
DyeDocument *dye_job_open (DyeJob *job, guint index, GError **error);

/* For commands: prefixes @error with the input's file, unless the message names it already. */
void dye_job_blame_input (const DyeJob *job, guint index, GError **error);

/* For commands that draw variants: warns of each visible result that has been painted on. */
void dye_job_warn_of_strokes (const DyeJob *job, DyeDocument *document);

/* Whether pictures go to picture files rather than into the document. With "-o OUT.xcf" they go
 * into the document, which the job then saves. */
gboolean dye_job_writes_png (const DyeJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeJob, dye_job_free)
