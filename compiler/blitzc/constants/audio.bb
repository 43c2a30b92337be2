; The bus that all others lead to.
Const BB_MASTER_BUS = 0
