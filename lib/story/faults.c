#include "story/faults.h"

void faults_note(Faults *faults, bool fatal, const char *file, const char *context, ...)
{
    va_list args;

    file = file ? file : faults->whole;
    va_start(args, context);
    char *subject = xvformat(context, args);
    va_end(args);

    char *text =
        xformat("%s%s%s: %s", file ? file : "", file ? ": " : "", subject, faults->err.message);
    PUSH(faults->list, (Fault){text, fatal});
    faults->fatal_count += fatal;
    error_clear(&faults->err);
    free(subject);
}

void faults_note_action(Faults *faults, bool fatal, const char *person, const char *uid)
{
    faults_note(faults, fatal, json_get_text(faults->trees, person), "%s, uid %s", person, uid);
}

bool faults_check(const Faults *faults, Error *err)
{
    EACH (fault, faults->list) {
        if (fault->fatal && faults->fatal_count == 1)
            return error_set(err, "%s", fault->text);
        if (fault->fatal)
            return error_set(err, "%s (and %zu more)", fault->text, faults->fatal_count - 1);
    }
    return true;
}

void faults_free(Faults *faults)
{
    EACH (fault, faults->list)
        free(fault->text);
    free(faults->list.items);
    json_decref(faults->trees);
}
