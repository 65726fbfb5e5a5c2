NAME 
OBJSENSE MAX
ROWS
 N  OBJ
 E  line[0] 
 E  line[1] 
 E  line[2] 
 E  line[3] 
 E  line[4] 
 E  line[5] 
 E  line[6] 
 E  line[7] 
 E  line[8] 
 E  line[9] 
 E  line[10]
 E  line[11]
 E  line[12]
 E  line[13]
 E  line[14]
 E  line[15]
 E  line[16]
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x[0,0]    OBJ       1
    x[0,0]    line[0]   1
    x[0,0]    line[4]   1
    x[0,0]    line[14]  1
    x[0,1]    OBJ       1
    x[0,1]    line[0]   1
    x[0,1]    line[5]   1
    x[0,1]    line[8]   1
    x[0,1]    line[13]  1
    x[0,2]    OBJ       1
    x[0,2]    line[0]   1
    x[0,2]    line[6]   1
    x[0,2]    line[9]   1
    x[0,3]    OBJ       1
    x[0,3]    line[0]   1
    x[0,3]    line[7]   1
    x[0,3]    line[10]  1
    x[1,0]    OBJ       1
    x[1,0]    line[1]   1
    x[1,0]    line[4]   1
    x[1,0]    line[8]   1
    x[1,0]    line[15]  1
    x[1,1]    OBJ       1
    x[1,1]    line[1]   1
    x[1,1]    line[5]   1
    x[1,1]    line[9]   1
    x[1,1]    line[14]  1
    x[1,2]    OBJ       1
    x[1,2]    line[1]   1
    x[1,2]    line[6]   1
    x[1,2]    line[10]  1
    x[1,2]    line[13]  1
    x[1,3]    OBJ       1
    x[1,3]    line[1]   1
    x[1,3]    line[7]   1
    x[1,3]    line[11]  1
    x[2,0]    OBJ       1
    x[2,0]    line[2]   1
    x[2,0]    line[4]   1
    x[2,0]    line[9]   1
    x[2,0]    line[16]  1
    x[2,1]    OBJ       1
    x[2,1]    line[2]   1
    x[2,1]    line[5]   1
    x[2,1]    line[10]  1
    x[2,1]    line[15]  1
    x[2,2]    OBJ       1
    x[2,2]    line[2]   1
    x[2,2]    line[6]   1
    x[2,2]    line[11]  1
    x[2,2]    line[14]  1
    x[2,3]    OBJ       1
    x[2,3]    line[2]   1
    x[2,3]    line[7]   1
    x[2,3]    line[12]  1
    x[2,3]    line[13]  1
    x[3,0]    OBJ       1
    x[3,0]    line[3]   1
    x[3,0]    line[4]   1
    x[3,0]    line[10]  1
    x[3,1]    OBJ       1
    x[3,1]    line[3]   1
    x[3,1]    line[5]   1
    x[3,1]    line[11]  1
    x[3,1]    line[16]  1
    x[3,2]    OBJ       1
    x[3,2]    line[3]   1
    x[3,2]    line[6]   1
    x[3,2]    line[12]  1
    x[3,2]    line[15]  1
    x[3,3]    OBJ       1
    x[3,3]    line[3]   1
    x[3,3]    line[7]   1
    x[3,3]    line[14]  1
    MARKER    'MARKER'                 'INTEND'
    Rgline[0]  line[0]   1
    Rgline[1]  line[1]   1
    Rgline[2]  line[2]   1
    Rgline[3]  line[3]   1
    Rgline[4]  line[4]   1
    Rgline[5]  line[5]   1
    Rgline[6]  line[6]   1
    Rgline[7]  line[7]   1
    Rgline[8]  line[8]   1
    Rgline[9]  line[9]   1
    Rgline[10]  line[10]  1
    Rgline[11]  line[11]  1
    Rgline[12]  line[12]  1
    Rgline[13]  line[13]  1
    Rgline[14]  line[14]  1
    Rgline[15]  line[15]  1
    Rgline[16]  line[16]  1
RHS
    RHS1      line[0]   1
    RHS1      line[1]   1
    RHS1      line[2]   1
    RHS1      line[3]   1
    RHS1      line[4]   1
    RHS1      line[5]   1
    RHS1      line[6]   1
    RHS1      line[7]   1
    RHS1      line[8]   1
    RHS1      line[9]   1
    RHS1      line[10]  1
    RHS1      line[11]  1
    RHS1      line[12]  1
    RHS1      line[13]  1
    RHS1      line[14]  1
    RHS1      line[15]  1
    RHS1      line[16]  1
BOUNDS
* Note: variable lower bounds are 0 unless specified otherwise
 BV BND1      x[0,0]  
 BV BND1      x[0,1]  
 BV BND1      x[0,2]  
 BV BND1      x[0,3]  
 BV BND1      x[1,0]  
 BV BND1      x[1,1]  
 BV BND1      x[1,2]  
 BV BND1      x[1,3]  
 BV BND1      x[2,0]  
 BV BND1      x[2,1]  
 BV BND1      x[2,2]  
 BV BND1      x[2,3]  
 BV BND1      x[3,0]  
 BV BND1      x[3,1]  
 BV BND1      x[3,2]  
 BV BND1      x[3,3]  
 UP BND1      Rgline[0]  1
 UP BND1      Rgline[1]  1
 UP BND1      Rgline[2]  1
 UP BND1      Rgline[3]  1
 UP BND1      Rgline[4]  1
 UP BND1      Rgline[5]  1
 UP BND1      Rgline[6]  1
 UP BND1      Rgline[7]  1
 UP BND1      Rgline[8]  1
 UP BND1      Rgline[9]  1
 UP BND1      Rgline[10]  1
 UP BND1      Rgline[11]  1
 UP BND1      Rgline[12]  1
 UP BND1      Rgline[13]  1
 UP BND1      Rgline[14]  1
 UP BND1      Rgline[15]  1
 UP BND1      Rgline[16]  1
ENDATA
