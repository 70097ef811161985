// The operations of arithmetic.comp, for both the shader and the host.
const int op_acos = 0;
const int op_atan = 1;
const int op_atan2 = 2;
const int op_sin = 3;
const int op_cos = 4;
const int op_pow = 5;
const int op_divide = 6;
const int op_inversesqrt = 7;
const int op_max = 8;
const int op_clamp = 9;
const int op_multiply = 10;
const int op_isnan = 11;
const int op_count_loop = 12;

const int arithmetic_group_size = 64;
