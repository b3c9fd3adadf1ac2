static void show(FILE *f, Expr t, int d) {
    static const char *n[] = {"K","V","app","args","tab","ite","not","and","or","==","<","<=","<u","cmp","+","-","*","/","%","neg","&","|","^","<<",">>",">>>","sx","zx","ex","cat","cast","fb","tb","abs","sqrt","fl","ce","ri"};
    const ExprNode *e = expr_node(t);
    if (!e->op) { fprintf(f, "%ld", e->low); return; }
    if (e->op == 1) { const char *s = expr_declaration(e->detail)->name; fprintf(f, "v%s", strchr(s, '.') ? strchr(s, '.') + 1 : s); return; }
    if (!d) { fprintf(f, "_"); return; }
    if (e->op == EXPR_SIGN_EXTEND || e->op == EXPR_ZERO_EXTEND) { show(f, e->operands[0], d); return; }
    fprintf(f, "(%s", n[e->op]);
    for (int i = 0; i < 3 && e->operands[i]; i++) { fprintf(f, " "); show(f, e->operands[i], d - 1); }
    fprintf(f, ")");
}
static void debug(const Expr *c, size_t count, Answer a, double s) {
    static FILE *f; if (!getenv("SLOW") || s < 0.002) return;
    if (!f) f = fopen("/tmp/models/slow", "w");
    Evaluation e; evaluation_open(&e, c, count);
    fprintf(f, "%.4f %s conds=%zu slots=%zu vars=%zu ", s, a==0?"SAT":a==1?"UNSAT":"UNKNOWN", count, e.slots.count, e.inputs.count);
    show(f, c[count - 1], 6); fprintf(f, "\n"); fflush(f); evaluation_close(&e);
}
