#include "base/lock.h"
#include "base/outputs.h"
#include "base/parallel.h"
#include "tests/support/support.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <utime.h>

#ifdef G_OS_UNIX
#include <sys/resource.h>
#include <unistd.h>
#endif

typedef struct
{
  DyeOutputs *outputs;
  GError *error;
} Fixture;

/* Each test works in an empty folder of its own. */
static void
set_up (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  dye_test_remove (g_get_user_cache_dir ());
  g_assert_no_errno (g_mkdir_with_parents (g_get_user_cache_dir (), 0700));
  g_assert_no_errno (g_chdir (g_get_user_cache_dir ()));
  fixture->outputs = dye_outputs_new ();
}

static void
tear_down (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  g_clear_pointer (&fixture->outputs, dye_outputs_free);
  g_assert_no_errno (g_chdir ("/"));
}

static void
write_text (Fixture *fixture, const char *path, const char *text)
{
  dye_outputs_write (fixture->outputs, path, text, strlen (text), &fixture->error);
  g_assert_no_error (fixture->error);
}

static void
commit (Fixture *fixture)
{
  dye_outputs_commit (fixture->outputs, &fixture->error);
  g_assert_no_error (fixture->error);
}

static void
assert_text (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static guint
count_files (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

static GStatBuf
status_of (const char *path)
{
  GStatBuf status;

  g_assert_no_errno (g_stat (path, &status));
  return status;
}

static void
test_files_wait_for_commit (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  g_assert_true (dye_outputs_claim (fixture->outputs, "a/b/first", NULL));
  g_assert_true (dye_outputs_claim (fixture->outputs, "never", NULL));
  write_text (fixture, "second", "2");
  write_text (fixture, "a/b/first", "1");
  g_assert_false (g_file_test ("a/b/first", G_FILE_TEST_EXISTS)
                  || g_file_test ("second", G_FILE_TEST_EXISTS));

  commit (fixture);
  assert_text ("a/b/first", "1");
  g_assert_cmpuint (count_files ("."), ==, 2);

  g_auto (GStrv) list = dye_outputs_list (fixture->outputs);
  g_assert_cmpstrv (list, ((const char *[]){ "a/b/first", "second", NULL }));
}

static gboolean
write_numbered (guint index, void *outputs, GError **error)
{
  g_autofree char *path = g_strdup_printf ("many/%u/%u", index % 300, index);

  return dye_outputs_write (outputs, path, path, strlen (path), error);
}

static void
test_more_files_wait_than_can_be_open (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
#ifdef G_OS_UNIX
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &(struct rlimit){ 64, 64 }));
#endif
  g_assert_true (dye_parallel_for (1100, write_numbered, fixture->outputs, NULL));
  dye_outputs_free (fixture->outputs);
  g_assert_cmpuint (count_files ("."), ==, 0);

  fixture->outputs = dye_outputs_new ();
  g_assert_true (dye_parallel_for (1100, write_numbered, fixture->outputs, NULL));
  commit (fixture);
  g_assert_cmpuint (count_files ("."), ==, 1);
  g_assert_cmpuint (count_files ("many"), ==, 300);
  for (guint i = 0; i < 1100; i++)
    {
      g_autofree char *path = g_strdup_printf ("many/%u/%u", i % 300, i);

      assert_text (path, path);
    }
}

static void
test_eager_files_appear_when_closed (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  dye_outputs_set_eager (fixture->outputs);
  write_text (fixture, "whole", "1");

  DyeFile *file = dye_outputs_open (fixture->outputs, "half", NULL);
  g_assert_true (dye_file_write (file, "1", 1, NULL));
  dye_file_free (file);
  assert_text ("whole", "1");
  g_clear_pointer (&fixture->outputs, dye_outputs_free);
  g_assert_cmpuint (count_files ("."), ==, 1);
}

static void
test_only_changed_files_are_replaced (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  g_autofree char *text = g_strnfill (200000, 'a');

  for (const char *const *name = (const char *[]){ "same", "other", NULL }; *name != NULL; name++)
    {
      g_assert_true (g_file_set_contents (*name, text, -1, NULL));
      g_assert_no_errno (g_utime (*name, &(struct utimbuf){ 1000, 1000 }));
    }
  write_text (fixture, "same", text);
  text[199999] = 'b';
  write_text (fixture, "other", text);
  commit (fixture);
  g_assert_cmpint (status_of ("same").st_mtime, ==, 1000);
  assert_text ("other", text);
  g_assert_cmpuint (count_files ("."), ==, 2);
}

static void
test_leftovers_are_cleared (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  g_autoptr (DyeOutputs) other = dye_outputs_new ();

  g_assert_true (dye_outputs_write (other, "other", "2", 1, NULL));
  g_assert_no_errno (g_mkdir_with_parents (".spritedye-scratch-killed/deep", 0700));
  g_assert_true (g_file_set_contents (".spritedye-scratch-killed/deep/0", "", -1, NULL));
  write_text (fixture, "own", "1");
  commit (fixture);
  g_assert_true (dye_outputs_commit (other, NULL));
  assert_text ("other", "2");
  g_assert_cmpuint (count_files ("."), ==, 2);
}

static void
test_a_folder_is_held_until_commit (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  g_assert_true (dye_outputs_hold_folder (fixture->outputs, "a/b", NULL, NULL));
  g_assert_null (dye_lock_try_folder ("a/b"));
  g_assert_cmpint (errno, ==, EAGAIN);
  commit (fixture);

  DyeLock *lock = dye_lock_try_folder ("a/b");
  g_assert_nonnull (lock);
  dye_lock_free (lock);
  g_assert_cmpuint (count_files ("."), ==, 0);
}

static gboolean
fail_silently (guint index, G_GNUC_UNUSED void *data, G_GNUC_UNUSED GError **error)
{
  return index != 3;
}

static void
test_a_task_may_fail_without_an_error (void)
{
  g_assert_true (dye_parallel_for (3, fail_silently, NULL, NULL));
  g_assert_false (dye_parallel_for (9, fail_silently, NULL, NULL));
}

#ifdef G_OS_UNIX

static void
assert_refused (Fixture *fixture, const char *path, const char *cause)
{
  g_assert_false (dye_outputs_claim (fixture->outputs, path, &fixture->error));
  dye_assert_error_has (fixture->error, cause);
  g_clear_error (&fixture->error);
}

static void
test_modes_are_kept (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  umask (027);
  g_assert_true (
      g_file_set_contents_full ("private", "old", -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  write_text (fixture, "private", "new");
  write_text (fixture, "a/fresh", "new");
  commit (fixture);
  g_assert_cmpuint (status_of ("private").st_mode & 0777, ==, 0600);
  g_assert_cmpuint (status_of ("a/fresh").st_mode & 0777, ==, 0640);
  g_assert_cmpuint (status_of ("a").st_mode & 0777, ==, 0750);
}

static void
test_links_to_new_files_are_kept (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  g_assert_no_errno (g_mkdir ("a", 0700));
  g_assert_no_errno (symlink ("../b/new", "a/second"));
  g_assert_no_errno (symlink ("a/second", "first"));
  write_text (fixture, "first", "1");
  commit (fixture);
  assert_text ("b/new", "1");
  g_assert_true (g_file_test ("first", G_FILE_TEST_IS_SYMLINK));
  g_assert_true (g_file_test ("a/second", G_FILE_TEST_IS_SYMLINK));
}

static void
test_inputs_are_kept (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  g_assert_true (g_file_set_contents ("art", "old", -1, NULL));
  g_assert_no_errno (symlink ("art", "link"));
  g_assert_no_errno (symlink (".", "here"));
  dye_outputs_add_input (fixture->outputs, "art");
  assert_refused (fixture, "./art", "is an input");
  assert_refused (fixture, "link", "is an input");
  assert_refused (fixture, "here/art", "is an input");
  assert_refused (fixture, "missing/../art", "is an input");

  dye_outputs_allow_overwrite (fixture->outputs);
  write_text (fixture, "link", "new");
  commit (fixture);
  assert_text ("art", "new");
  g_assert_true (g_file_test ("link", G_FILE_TEST_IS_SYMLINK));
}

static void
test_bad_paths_are_refused (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  g_autofree char *long_name = g_strnfill (300, 'x');
  g_autofree char *long_path = g_build_filename ("new", long_name, NULL);

  g_assert_true (g_file_set_contents ("file", "", -1, NULL));
  g_assert_no_errno (mkfifo ("pipe", 0600));
  g_assert_true (dye_outputs_claim (fixture->outputs, "Été", NULL));
  assert_refused (fixture, "Été", "Two outputs");
  assert_refused (fixture, "éTE\xcc\x81", "letter case");
  assert_refused (fixture, "", "empty");
  assert_refused (fixture, ".", "Is a directory");
  assert_refused (fixture, "new/", "Is a directory");
  assert_refused (fixture, "file/x", "Cannot write file/x: Not a directory");
  assert_refused (fixture, "pipe", "not an ordinary file");
  assert_refused (fixture, long_name, "too long");
  assert_refused (fixture, long_path, "too long");
}

static void
test_depfile (Fixture *fixture, G_GNUC_UNUSED const void *data)
{
  g_assert_true (g_file_set_contents ("my #1.png", "", -1, NULL));
  dye_outputs_add_input (fixture->outputs, "my #1.png");
  dye_outputs_add_input (fixture->outputs, "./my #1.png");
  write_text (fixture, "$a", "");
  write_text (fixture, "b:c", "");
  g_assert_true (dye_outputs_write_depfile (fixture->outputs, "deps", NULL));
  commit (fixture);
  assert_text ("deps", "$$a \\\nb\\:c: \\\n  my\\ \\#1.png\n\nmy\\ \\#1.png:\n");
}

#endif

#define ADD(name, test) g_test_add ("/outputs/" name, Fixture, NULL, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD ("wait-for-commit", test_files_wait_for_commit);
  ADD ("many-wait", test_more_files_wait_than_can_be_open);
  ADD ("eager", test_eager_files_appear_when_closed);
  ADD ("unchanged", test_only_changed_files_are_replaced);
  ADD ("leftovers", test_leftovers_are_cleared);
  ADD ("held-folder", test_a_folder_is_held_until_commit);
  g_test_add_func ("/parallel/silent-failure", test_a_task_may_fail_without_an_error);
#ifdef G_OS_UNIX
  ADD ("modes", test_modes_are_kept);
  ADD ("new-links", test_links_to_new_files_are_kept);
  ADD ("inputs", test_inputs_are_kept);
  ADD ("bad-paths", test_bad_paths_are_refused);
  ADD ("depfile", test_depfile);
#endif
  return dye_test_run_in_scratch ();
}
